import {get} from "./api.js";
import {sparkline} from "./chart.js";
import {h, patch} from "./dom.js";
import {bytes, count, percent, plural, sum, UNKNOWN, words} from "./format.js";
import {poll} from "./poll.js";
import {taskGrid} from "./task-grid.js";
import {badge, card, empty, figures, grid, heading, notice, tableLink} from "./widgets.js";

export function overviewPage({session, signal}) {
  const errors = h("div");
  const body = h("div.stack", empty("Loading…"));
  poll(signal, errors, async () => patch(body, overview(session, await get("/console/api/overview", signal))));
  return [heading("Overview", session.admin && h("a.button.primary", {href: "#/new-table"}, "New table")), errors, body];
}

function overview(session, {tables, unreadable, running, instances}) {
  const total = field => sum(tables.map(table => table[field]));
  const known = (field, remark) => {
    const unknown = tables.filter(table => table[field] == null).length;
    if (!unknown) return [bytes(total(field)), remark];
    return [unknown < tables.length ? `≥ ${bytes(total(field))}` : UNKNOWN, `not yet known for ${plural(unknown, "table")}`];
  };
  const live = role => instances.filter(instance => instance.role === role && instance.live && instance.enabled).length;
  return [
    h("div",
      unreadable.map(name => notice(["The log of ", tableLink(name), " cannot be read. Open the table to see why."], "bad")),
      !live("MINION") && notice("No minion is live, so no merge can run. Start one with bin/winnow minion."),
      !live("SERVER") && notice("No server is live, so upsert tables cannot be read or planned. Start one with bin/winnow server.")),
    figures(
      ["Tables", count(tables.length), `${plural(total("segments"), "segment")}, ${bytes(total("bytes"))}`],
      ["Wasted", ...known("wastedBytes", `${percent(total("wastedBytes"), total("bytes"))} of the bytes are superseded rows`)],
      ["Backlog", ...known("backlogBytes", `${plural(total("backlogSegments"), "segment")} awaiting a task`)],
      ["Unfinished tasks", count(running.total), `on ${plural(live("MINION"), "minion")}`]),
    card("Tables, by need", null, tables.length ? tableGrid(tables) : empty(
      h("p", "There is no table yet. ", h("a", {href: "#/new-table"}, "Create one here"), ", or let Winnow infer one from a file:"),
      h("pre", "bin/winnow infer orders.csv --key order_id --out orders"))),
    card("Running and waiting", h("a", {href: "#/tasks"}, "All tasks"),
      running.total ? taskGrid(session, running) : empty("No task is running or waiting.")),
    card("Instances", null, grid(instances, instance => instance.id, [
      ["Name", instance => instance.id],
      ["Role", instance => words(instance.role)],
      ["State", presence],
      ["Address", instance => h("code", instance.url.replace(/^https?:\/\//, ""))],
      ["Tags", instance => instance.tags.join(", ")],
    ])),
  ];
}

function tableGrid(tables) {
  return grid(tables, table => table.name, [
    ["Table", table => [h("strong", tableLink(table.name)), table.problems.slice(0, 1).map(problem => h("p.bad.small", problem))]],
    ["State", standing],
    ["Segments", table => count(table.segments), "number"],
    ["Over time", table => sparkline(table.history)],
    ["Size", table => bytes(table.bytes), "number"],
    ["Wasted", table => table.wastedBytes == null ? UNKNOWN : `${bytes(table.wastedBytes)} (${percent(table.wastedBytes, table.bytes)})`, "number"],
    ["Backlog", table => table.backlogSegments == null ? UNKNOWN : `${plural(table.backlogSegments, "segment")}, ${bytes(table.backlogBytes)}`, "number"],
  ]);
}

function standing({problems, types, backlogSegments}) {
  if (problems.length) return badge("Needs attention", "bad");
  if (!types) return badge("Not yet planned");
  if (!types.length) return badge("No task");
  if (types.some(type => type.unfinishedTasks.length)) return badge("Working", "busy");
  if (types.some(type => type.scheduleStatus === "SUSPENDED")) return badge("Suspended", "warn");
  if (types.some(type => type.skippedBy.NO_PLAN)) return badge("No plan", "bad");
  return backlogSegments || types.some(type => type.plannedSubtasks) ? badge("Has a backlog", "warn") : badge("At rest", "good");
}

function presence({role, live, enabled}) {
  if (role === "CONTROLLER") return badge("Leader", "good");
  return !live ? badge("Offline", "bad") : enabled ? badge("Live", "good") : badge("Disabled", "warn");
}
