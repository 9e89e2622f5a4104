import {call, get, parseExactly, url} from "./api.js";
import {h, patch} from "./dom.js";
import {drafts} from "./drafts.js";
import {segmentMap} from "./segment-map.js";
import {field, fields} from "./setting-fields.js";
import {tableHeading} from "./table-heading.js";
import {triggerInWords} from "./upkeep.js";
import {action, card, choice, notice} from "./widgets.js";

const TYPING_PAUSE_MS = 300;

const spelt = config => JSON.stringify(config, null, 2);
const isObject = value => value?.constructor === Object;

async function stored(name, signal) {
  return Object.values(await call("GET", url`/tables/${name}`, {signal, parse: parseExactly}))[0];
}

/** The JSON in the editor is the one draft: the form reads and writes it. */
export async function settingsPage({session, signal, name: asked}) {
  const {name, types, upsert} = await get(url`/console/api/tables/${asked}`, signal);
  const left = drafts.get(name);
  let saved = left?.saved ?? spelt(await stored(name, signal));
  const editor = h("textarea", {id: "config", rows: 22, spellcheck: "false", "aria-label": "The table's config, as JSON", oninput: changed}, left?.text ?? saved);
  const [tools, form, findings, buttons] = [h("div.row"), h("div"), h("div", {"aria-live": "polite"}), h("div.row")];
  const preview = segmentMap(signal);
  let taskType = left?.taskType ?? types[0]?.taskType ?? (upsert ? "UpsertCompactMergeTask" : "MergeRollupTask");
  const setAside = new Map();
  let added = [];
  let triggers = [];
  let checking = new AbortController();

  function draft() {
    try {
      const config = parseExactly(editor.value);
      return isObject(config) ? config : null;
    } catch {
      return null;
    }
  }

  function edit(change) {
    const config = draft();
    if (!isObject(config.task)) config.task = {};
    if (!isObject(config.task.taskTypeConfigsMap)) config.task.taskTypeConfigsMap = {};
    change(config.task.taskTypeConfigsMap);
    editor.value = spelt(config);
    changed();
  }

  function changed() {
    if (editor.value === saved) drafts.delete(name);
    else drafts.set(name, {saved, text: editor.value, taskType});
    checking.abort();
    const own = (checking = new AbortController()).signal;
    draw();
    setTimeout(() => own.aborted || signal.aborted || check(own), TYPING_PAUSE_MS);
  }

  async function check(own) {
    try {
      const answer = session.admin
        ? await call("POST", url`/console/api/tables/${name}/preview?taskType=${taskType}`, {body: editor.value || " ", signal: own})
        : await storedPlan(name, taskType, types, own);
      triggers = answer.findings.triggers;
      patch(findings, answer.findings.warnings.map(text => notice(text)), answer.findings.unrecognized.map(key => notice(`${key} is not honoured.`)));
      preview.element.hidden = false;
      preview.show(answer.map);
    } catch (error) {
      if (own.aborted) return;
      triggers = [];
      patch(findings, notice(error.message, "bad"));
      preview.element.hidden = true;
    }
    draw();
  }

  async function save() {
    const sent = editor.value;
    const latest = spelt(await stored(name));
    if (latest !== saved && !confirm("Someone has changed this config since you opened it. Replace their version with yours?")) return null;
    await call("PUT", url`/tables/${name}`, {body: sent || " "});
    await reloadInPlaceOf(sent);
    return "Saved. The settings are in force.";
  }

  /** Whatever has been typed meanwhile stays. */
  async function reloadInPlaceOf(text) {
    saved = spelt(await stored(name));
    if (editor.value === text) editor.value = saved;
    changed();
  }

  function chooseType(event) {
    taskType = event.target.value;
    added = [];
    changed();
  }

  function draw() {
    const config = draft();
    const tasks = config?.task?.taskTypeConfigsMap ?? {};
    const unsaved = editor.value !== saved;
    const inherited = types.some(type => type.taskType === taskType && type.inherited);
    patch(tools, choice({"aria-label": "Task type", onchange: chooseType},
      Object.keys(session.taskTypes).map(type => [type, tasks[type] ? `${type} (on)` : type]), taskType));
    patch(buttons, unsaved && h("span.muted", "Not saved"), action(session, "Discard", () => reloadInPlaceOf(editor.value), {disabled: !unsaved}),
      action(session, "Save", save, {primary: true, disabled: !unsaved}));
    patch(form, config ? taskForm(session, taskType, tasks[taskType], {edit, inherited, added, setAside, redraw: draw, triggers})
      : notice("The form returns once the JSON is a valid object."));
  }

  editor.readOnly = !session.admin;
  changed();
  return [tableHeading(session, name, "Settings"), h("div.columns",
    card("Task", tools, form),
    h("div.stack", card("Preview", buttons, findings, preview.element), card("JSON", null, editor)))];
}

/** A reader may not try settings, and cannot edit any, so the stored ones are the draft. */
async function storedPlan(name, taskType, types, signal) {
  const findings = {triggers: types.flatMap(type => type.triggers), warnings: [], unrecognized: []};
  return {findings, map: await get(url`/console/api/tables/${name}/map?taskType=${taskType}`, signal)};
}

function taskForm(session, taskType, values, {edit, inherited, added, setAside, redraw, triggers}) {
  const on = isObject(values);
  const toggle = event => edit(tasks => {
    if (on) setAside.set(taskType, tasks[taskType]);
    tasks[taskType] = event.target.checked ? setAside.get(taskType) ?? {} : undefined;
  });
  const form = {
    values,
    added,
    set: (key, text) => edit(tasks => text ? tasks[taskType][key] = text : delete tasks[taskType][key]),
    add(family, names) {
      added.push([family, names]);
      redraw();
    },
  };
  const [[schedule], common] = [true, false].map(wanted => session.commonSettings.filter(setting => (setting.key === "schedule") === wanted));
  const firings = triggers.filter(trigger => trigger.taskType === taskType);
  return h("fieldset", {disabled: !session.admin, "data-key": taskType},
    h("p", h("label", h("input", {type: "checkbox", checked: on, onchange: toggle}), ` Set up ${taskType} for this table`)),
    !on && inherited && notice("The table has this task from its stream or from the cluster's configs. Settings of its own take their place."),
    on && [
      field(schedule, form, firings.length > 0 && notice(firings.map(trigger => h("div", "Runs ", triggerInWords(trigger))), "good")),
      fields(session.taskTypes[taskType] ?? [], form),
      h("details", h("summary", "Triggers, slots, retries and choosing"), fields(common, form)),
    ]);
}
