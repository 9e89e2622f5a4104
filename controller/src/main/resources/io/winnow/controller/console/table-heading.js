import {call, url} from "./api.js";
import {h} from "./dom.js";
import {plural} from "./format.js";
import {action, heading, say, tabs} from "./widgets.js";

const MEDIA_TYPES = new Map(Object.entries({
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  json: "application/json",
  jsonl: "application/x-ndjson",
  ndjson: "application/x-ndjson",
  parquet: "application/vnd.apache.parquet",
  avro: "application/avro",
}));

/** The idempotency keys of loads that have not been seen to succeed, so that a second try cannot double their rows. */
const unsettled = new Map();

export function tableHeading(session, name, current) {
  const picker = h("input", {type: "file", hidden: true, onchange: () => upload(name, picker)});
  return [
    heading(name, picker, action(session, "Load a file", () => picker.click()), h("a.button", {href: url`#/sql?table=${name}`}, "Query")),
    tabs("Views of the table", [["Segments", ""], ["Settings", "/settings"]].map(([text, suffix]) => [text, url`#/tables/${name}` + suffix, text === current])),
  ];
}

async function upload(table, picker) {
  const [file] = picker.files;
  picker.value = "";
  const type = MEDIA_TYPES.get(file.name.toLowerCase().replace(/\.gz$/, "").split(".").pop());
  if (!type) return say(`The name ${file.name} does not tell its format. It must end in one of ${[...MEDIA_TYPES.keys()].join(", ")}.`, "bad");
  const load = [table, file.name, file.size, file.lastModified].join("/");
  if (!unsettled.has(load)) unsettled.set(load, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  say(`Loading ${file.name}…`, "");
  try {
    const headers = {"Idempotency-Key": unsettled.get(load)};
    const {rows, ignoredColumns, filteredRows} = await call("POST", url`/tables/${table}/rows`, {body: file, type, headers});
    unsettled.delete(load);
    say([
      `Loaded ${plural(rows, "row")} from ${file.name}.`,
      filteredRows && `The table's filter left out ${plural(filteredRows, "row")}.`,
      ignoredColumns?.length && `The schema lacks these columns, so they were left out: ${ignoredColumns.join(", ")}.`,
    ].filter(Boolean).join(" "), ignoredColumns?.length ? "" : "good");
  } catch (error) {
    say(error.message, "bad");
  }
  dispatchEvent(new Event("changed"));
}
