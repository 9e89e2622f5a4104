import {call, url} from "./api.js";
import {h} from "./dom.js";
import {bytes, count, duration, time, UNKNOWN} from "./format.js";
import {action, badge, grid, stateBadge, tableLink, taskLink} from "./widgets.js";

const ERROR_SHOWN = 200;

export const isUnfinished = state => state === "NOT_STARTED" || state === "IN_PROGRESS";

export const taskBadge = task => task.deferred && isUnfinished(task.state) ? badge("Deferred", "warn") : stateBadge(task.state);

export const beforeAndAfter = (spell, before, after) => `${spell(before)} → ${spell(after)}`;

export function progressBar(percent, ...remarks) {
  return [h("progress", {max: 100, value: percent, "aria-label": "Progress"}), h("div.muted.small", [`${percent}%`, ...remarks].filter(Boolean).join(", "))];
}

export const timeLeft = etaMs => etaMs != null && `${duration(etaMs)} left`;

export function taskActions(session, task) {
  return isUnfinished(task.state) && [
    task.deferred && action(session, "Release", async () => {
      await call("POST", url`/tasks/release?taskId=${task.taskId}`);
      return "The task may run now.";
    }), " ",
    action(session, "Cancel", async () => (await call("PUT", url`/tasks/task/${task.taskId}/cancel`)).status,
      {question: `Cancel ${task.taskType} on ${task.tableName}? Subtasks that have committed stay.`}),
  ];
}

export function taskGrid(session, {total, tasks}) {
  return [
    grid(tasks, task => task.taskId, [
      ["Task", task => [
        h("strong", taskLink(task.taskId, task.taskType)),
        h("div.small", tableLink(task.tableName)),
        task.error && h("p.bad.small", task.error.length > ERROR_SHOWN ? `${task.error.slice(0, ERROR_SHOWN)}…` : task.error),
        (task.blockedBy ?? task.waitingFor) && h("p.muted.small", task.blockedBy ?? task.waitingFor),
      ]],
      ["State", taskBadge],
      ["Progress", task => task.finishedAt ? `took ${duration(Date.parse(task.finishedAt) - Date.parse(task.createdAt))}`
        : progressBar(task.percent, `${task.ended} of ${task.total}`, timeLeft(task.etaMs))],
      ["Segments", task => task.sizes ? beforeAndAfter(count, task.inputs, task.outputs) : UNKNOWN, "number"],
      ["Size", task => task.sizes ? beforeAndAfter(bytes, task.sizes.inputBytes, task.sizes.outputBytes) : UNKNOWN, "number"],
      ["Attempts", task => task.attempts, "number"],
      ["Created (UTC)", task => time(task.createdAt), "number"],
      ["", task => taskActions(session, task), "number"],
    ]),
    total > tasks.length && h("p.muted", `These are the newest ${tasks.length} of ${count(total)}. Filter the tasks to see others.`),
  ];
}
