import {call, get, parseExactly, url} from "./api.js";
import {h, patch} from "./dom.js";
import {count, duration, plural} from "./format.js";
import {card, empty, facts, grid, heading, notice} from "./widgets.js";

const STORED = "winnow.sql";
const ROWS_SHOWN = 1000;
const NUMERIC = /^(INT|LONG|FLOAT|DOUBLE|BIG_DECIMAL)$/;

const firstRows = table => `SELECT * FROM "${table.replaceAll('"', '""')}" LIMIT 100`;

export async function sqlPage({signal, parameters}) {
  const {tables} = await get("/tables", signal);
  const asked = parameters.get("table");
  const text = asked ? firstRows(asked) : sessionStorage.getItem(STORED) ?? (tables.length ? firstRows(tables[0]) : "SELECT 1");
  if (asked) {
    sessionStorage.setItem(STORED, text);
    history.replaceState(null, "", "#/sql");
  }
  const editor = h("textarea", {
    rows: 7, autofocus: true, spellcheck: "false", "aria-label": "Query",
    oninput: () => sessionStorage.setItem(STORED, editor.value),
    onkeydown: event => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
  }, text);
  const skipUpsert = h("input", {type: "checkbox"});
  const result = h("section.card", {"aria-live": "polite"}, empty("One SELECT, in DuckDB's SQL, over the visible rows. Ctrl+Enter runs it."));
  let running = false;

  async function run() {
    if (running) return;
    running = true;
    result.replaceChildren(empty("Running…"));
    try {
      const body = JSON.stringify({sql: editor.value, queryOptions: `skipUpsert=${skipUpsert.checked}`});
      patch(result, shown(await call("POST", "/sql", {body, signal, parse: parseExactly})));
    } catch (error) {
      patch(result, notice(error.message, "bad"));
    } finally {
      running = false;
    }
  }

  return [heading("SQL"), h("div.with-aside",
    h("div.stack",
      h("section.card", editor, h("p.row", h("button.primary", {onclick: run}, "Run"), h("label", skipUpsert, " Show superseded rows too"))),
      result),
    card("Tables", null, tables.length ? tables.map(table => columnsOf(table, signal)) : empty("There is no table yet.")))];
}

function shown({exceptions, resultTable, timeUsedMs, numSegmentsProcessed, numSegmentsQueried}) {
  if (exceptions.length) return exceptions.map(({message}) => notice(message, "bad"));
  const {rows, dataSchema: {columnNames, columnDataTypes}} = resultTable;
  return [
    h("p.muted", `${plural(rows.length, "row")} in ${duration(timeUsedMs)}, from ${count(numSegmentsProcessed)} of ${plural(numSegmentsQueried, "segment")}.`,
      rows.length > ROWS_SHOWN && ` The first ${count(ROWS_SHOWN)} are shown; bin/winnow sql prints all.`),
    h("div.result", grid(rows.slice(0, ROWS_SHOWN), () => null,
      columnNames.map((name, index) => [name, row => cell(row[index]), NUMERIC.test(columnDataTypes[index]) ? "number" : ""]))),
  ];
}

const cell = value => value === null ? h("em.muted", "null") : typeof value === "string" ? value : JSON.stringify(value);

function columnsOf(table, signal) {
  const columns = h("div");
  const onclick = async () => {
    try {
      const schema = await get(url`/schemas/${table}`, signal);
      const specs = ["dimension", "metric", "dateTime"].flatMap(role => schema[`${role}FieldSpecs`] ?? []);
      patch(columns, facts(...specs.map(spec => [h("code", spec.name), h("span.small", spec.dataType)])));
    } catch (error) {
      patch(columns, notice(error.message, "bad"));
    }
  };
  return h("details", h("summary", {onclick}, table), columns);
}
