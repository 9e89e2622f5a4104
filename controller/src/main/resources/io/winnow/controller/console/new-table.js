import {call, url} from "./api.js";
import {h, patch} from "./dom.js";
import {drafts} from "./drafts.js";
import {action, card, heading, notice, say} from "./widgets.js";

const SCHEMA = `{
  "schemaName": "orders",
  "primaryKeyColumns": ["id"],
  "dimensionFieldSpecs": [
    {"name": "id", "dataType": "STRING"},
    {"name": "status", "dataType": "STRING"}
  ],
  "metricFieldSpecs": [
    {"name": "amount", "dataType": "DOUBLE"}
  ],
  "dateTimeFieldSpecs": [
    {"name": "updated", "dataType": "TIMESTAMP"}
  ]
}`;

const CONFIG = `{
  "tableName": "orders",
  "tableType": "REALTIME",
  "segmentsConfig": {"timeColumnName": "updated"},
  "upsertConfig": {"mode": "FULL", "comparisonColumns": ["updated"]}
}`;

export function newTablePage({session}) {
  const editor = (id, label, text) => h("textarea",
    {id, rows: 20, spellcheck: "false", "aria-label": label, oninput: event => drafts.set(label, event.target.value)}, drafts.get(label) ?? text);
  const [schema, config, errors] = [editor("schema", "Schema", SCHEMA), editor("config", "Table config", CONFIG), h("div")];

  async function create() {
    try {
      const answer = await createBoth(schema.value.trim(), config.value);
      ["Schema", "Table config"].forEach(label => drafts.delete(label));
      const remarks = [...answer.warnings ?? [], ...Object.keys(answer.unrecognizedProperties ?? {}).map(key => `${key} is not honoured.`)];
      say([`${answer.table} is ready for rows.`, ...remarks].join("\n"), remarks.length ? "" : "good");
      location.hash = url`#/tables/${answer.table}`;
    } catch (error) {
      patch(errors, notice(error.message, "bad"));
    }
  }

  return [
    heading("New table", action(session, "Create", create, {primary: true})),
    h("p.muted", "These take Pinot's JSON. The example keeps the latest row of each order. To have both written from a file of yours, run ",
      h("code", "bin/winnow infer FILE"), ". Leave the schema empty if it exists."),
    errors,
    h("div.columns", card("Schema", null, schema), card("Table config", null, config)),
  ];
}

function parsed(what, text) {
  try {
    return JSON.parse(text) ?? {};
  } catch (error) {
    throw new Error(`The ${what} is not JSON: ${error.message}`);
  }
}

/** It never replaces a schema, and takes back its own if the table is refused, so that a second try starts afresh. */
async function createBoth(schema, config) {
  const {tableName, tableType} = parsed("table config", config);
  const schemaName = schema && parsed("schema", schema).schemaName;
  const ofSchema = schema && await call("POST", "/schemas?override=false", {body: schema});
  try {
    const answer = await call("POST", "/tables", {body: config});
    const suffix = `_${String(tableType).toUpperCase()}`;
    return {
      table: tableName.endsWith(suffix) || !tableType ? tableName : tableName + suffix,
      warnings: [...ofSchema.warnings ?? [], ...answer.warnings ?? []],
      unrecognizedProperties: {...ofSchema.unrecognizedProperties, ...answer.unrecognizedProperties},
    };
  } catch (error) {
    if (schema && error.status < 500) await call("DELETE", url`/schemas/${schemaName}`);
    throw error;
  }
}
