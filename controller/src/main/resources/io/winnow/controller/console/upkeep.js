import {call, url} from "./api.js";
import {h} from "./dom.js";
import {bytes, count, plural, time} from "./format.js";
import {action, badge, card, empty, grid, scheduleBadge, taskLink} from "./widgets.js";

const HELD_SHOWN = 50;

export function triggerInWords({inWords, timeZone, nextFirings}) {
  return [inWords, timeZone && ` (${timeZone})`, nextFirings?.length > 0 && h("div.muted", `Next at ${time(nextFirings[0])} UTC`)];
}

async function runNow(table, taskType) {
  const answer = await call("POST", url`/tasks/schedule?tableName=${table}&taskType=${taskType}`);
  const errors = [answer.generationErrors, answer.schedulingErrors].filter(Boolean);
  if (errors.length) throw new Error(errors.join(" "));
  return answer[taskType] ? `${taskType} has started.` : `${taskType} ran, and needed no subtask.`;
}

export function upkeepCard(session, {name: table, types, suspended}) {
  const control = (type, verb) => async () => (await call("PUT", url`/tables/${table}/tasks/${type.taskType}/${verb}`)).status;
  return card("Task types", null, types.length ? grid(types, type => type.taskType, [
    ["Type", type => [h("strong", type.taskType), h("p", scheduleBadge(type.scheduleStatus), type.inherited && h("span.muted.small", " inherited"))]],
    ["When", type => [
      type.triggers.map(trigger => h("div", triggerInWords(trigger))),
      type.lastRunAt && h("div.muted", `Last run at ${time(type.lastRunAt)} UTC`),
      type.notices.map(text => h("div.muted", text)),
    ]],
    ["Awaiting", type => type.segmentCountAwaitingCompaction || !type.plannedSubtasks
      ? [plural(type.segmentCountAwaitingCompaction, "segment"), h("div.muted", bytes(type.bytesAwaitingCompaction))]
      : plural(type.plannedSubtasks, "subtask"), "number"],
    ["Actions", type => [
      action(session, "Run now", () => runNow(table, type.taskType), {primary: true}), " ",
      suspended.includes(type.taskType) ? action(session, "Resume", control(type, "resume")) : action(session, "Suspend", control(type, "suspend")),
    ], "number"],
  ]) : empty("Nothing compacts this table yet. ", h("a", {href: url`#/tables/${table}/settings`}, "Choose a task in its settings.")));
}

export function heldCard(session, table, held) {
  const replay = narrowed => async () => {
    const {replayed} = await call("POST", url`/tables/${table}/quarantine/replay` + narrowed);
    return `The next run may plan ${plural(replayed.length, "input")} again.`;
  };
  return card(`Held back after failures: ${count(held.length)}`, action(session, "Replay all", replay("")),
    grid(held.slice(0, HELD_SHOWN), each => `${each.taskType} ${each.segment}`, [
      ["Input", each => h("code", each.segment)],
      ["Task", each => taskLink(each.subtask.replace(/_\d+$/, ""), each.taskType)],
      ["Held", each => each.deadLetter ? badge("Dead letter", "bad") : badge(`until ${time(each.until)}`, "warn")],
      ["Failures", each => each.failures, "number"],
      ["Error", each => each.error],
      ["Actions", each => action(session, "Replay", replay(url`?taskType=${each.taskType}&segments=${each.segment}`)), "number"],
    ]));
}
