import {get, url} from "./api.js";
import {h, patch} from "./dom.js";
import {bytes, count, duration, plural, time, UNKNOWN, words} from "./format.js";
import {poll} from "./poll.js";
import {beforeAndAfter, isUnfinished, progressBar, taskActions, taskBadge, timeLeft} from "./task-grid.js";
import {card, facts, figures, grid, heading, nameList, notice, stateBadge, tableLink} from "./widgets.js";

const SUBTASKS_SHOWN = 200;

export function taskPage({session, signal, name}) {
  const [errors, body] = [h("div"), h("div.stack")];
  poll(signal, errors, async () => patch(body, details(session, await get(url`/console/api/task?id=${name}`, signal))));
  return [errors, body];
}

function details(session, task) {
  const {sizes} = task;
  const subtasks = task.subtasks.toSorted((one, other) => interest(other) - interest(one) || one.partition - other.partition);
  return [
    heading([task.taskType, " ", taskBadge(task)], taskActions(session, task)),
    h("div", [...new Set([task.blockedBy, task.waitingFor])].filter(Boolean).map(text => notice(text))),
    figures(
      ["Subtasks ended", `${count(task.ended)} of ${count(task.total)}`, isUnfinished(task.state) && progressBar(task.percent, timeLeft(task.etaMs))],
      ["Segments", sizes ? beforeAndAfter(count, task.inputs, task.outputs) : UNKNOWN, "before and after"],
      ["Stored rows", sizes ? beforeAndAfter(count, sizes.inputRows, sizes.outputRows) : UNKNOWN, "before and after"],
      ["Size", sizes ? beforeAndAfter(bytes, sizes.inputBytes, sizes.outputBytes) : UNKNOWN, "before and after"]),
    h("section.card", facts(
      ["Id", h("code", task.taskId)],
      ["Table", tableLink(task.tableName)],
      ["Started by", words(task.triggeredBy)],
      ["Created", `${time(task.createdAt)} UTC`],
      task.finishedAt && ["Ended", `${time(task.finishedAt)} UTC`])),
    card("Subtasks", null,
      grid(subtasks.slice(0, SUBTASKS_SHOWN), subtask => subtask.id, COLUMNS),
      subtasks.length > SUBTASKS_SHOWN && h("p.muted", `These are ${SUBTASKS_SHOWN} of ${count(subtasks.length)}, failed and running ones first.`)),
  ];
}

const interest = subtask => subtask.error ? 2 : subtask.state === "IN_PROGRESS" ? 1 : 0;

const COLUMNS = [
  ["Partition", subtask => subtask.partition < 0 ? "all" : subtask.partition],
  ["State", subtask => [stateBadge(subtask.state), subtask.error && h("p.bad.small", subtask.error)]],
  ["Progress", ({progress, startedAt, finishedAt}) => {
    if (finishedAt) return startedAt ? `took ${duration(Date.parse(finishedAt) - Date.parse(startedAt))}` : UNKNOWN;
    return progress ? progressBar(progress.percent, progress.stage, timeLeft(progress.etaMs)) : "waiting";
  }],
  ["Segments", ({inputs, outputs}) => [
    inputs.length > 0 && nameList(plural(inputs.length, "input"), inputs),
    outputs.length > 0 && nameList(plural(outputs.length, "output"), outputs),
  ]],
  ["Stored rows", ({sizes}) => sizes ? beforeAndAfter(count, sizes.inputRows, sizes.outputRows) : UNKNOWN, "number"],
  ["Size", ({sizes}) => sizes ? beforeAndAfter(bytes, sizes.inputBytes, sizes.outputBytes) : UNKNOWN, "number"],
  ["Attempts", subtask => subtask.attempts, "number"],
  ["Ran on", subtask => subtask.minion ?? UNKNOWN],
];
