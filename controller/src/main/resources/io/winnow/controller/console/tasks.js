import {get, query, url} from "./api.js";
import {h, patch} from "./dom.js";
import {words} from "./format.js";
import {poll} from "./poll.js";
import {taskGrid} from "./task-grid.js";
import {heldCard, upkeepCard} from "./upkeep.js";
import {choice, empty, heading} from "./widgets.js";

const STATES = ["NOT_STARTED", "IN_PROGRESS", "COMPLETED", "FAILED", "TIMEOUT", "CANCELLED"];

export async function tasksPage({session, signal, parameters}) {
  const lists = await Promise.all(["OFFLINE", "REALTIME"].map(type => get(url`/tables?type=${type}`, signal)));
  const tables = lists.flatMap(list => list.tables).sort();
  const filter = Object.fromEntries(["table", "type", "state"].map(key => [key, parameters.get(key)]));
  const [errors, controls, list] = [h("div"), h("div.stack"), h("section.card", empty("Loading…"))];

  const refresh = poll(signal, errors, async () => {
    const lines = await get(`/console/api/tasks${query(filter)}`, signal);
    patch(list, lines.total ? taskGrid(session, lines) : empty(query(filter) ? "No task matches these filters."
      : "No task has run in the last day. Choose a table above to run one, or to see why none did."));
    const {table} = filter;
    const cards = tables.includes(table) && await controlsOf(session, table, signal);
    if (table === filter.table) patch(controls, cards);
  });

  const pick = (key, all, values, text = value => value) => choice({
    "aria-label": `Filter by ${key}`,
    onchange(event) {
      filter[key] = event.target.value;
      if (key === "table") patch(controls);
      history.replaceState(null, "", `#/tasks${query(filter)}`);
      refresh();
    },
  }, [["", all], ...values.map(value => [value, text(value)])], filter[key]);

  return [
    heading("Tasks", pick("table", "All tables", tables), pick("type", "All types", Object.keys(session.taskTypes)), pick("state", "All states", STATES, words)),
    errors, controls, list,
  ];
}

async function controlsOf(session, table, signal) {
  const [need, held] = await Promise.all([get(url`/console/api/tables/${table}`, signal), get(url`/tables/${table}/quarantine`, signal)]);
  return [upkeepCard(session, need), held.length > 0 && heldCard(session, table, held)];
}
