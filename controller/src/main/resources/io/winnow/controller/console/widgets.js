import {url} from "./api.js";
import {h} from "./dom.js";
import {words} from "./format.js";

const TONES = {COMPLETED: "good", IN_PROGRESS: "busy", FAILED: "bad", TIMEOUT: "bad", CANCELLED: "warn"};
const SCHEDULES = {RUNNING: ["Automatic", "good"], NOT_ENABLED: ["On request", ""], SUSPENDED: ["Suspended", "warn"]};
const MESSAGE_LIFE_MS = 6000;

export const badge = (text, tone = "") => h(`span.badge.${tone}`, text);
export const stateBadge = state => badge(words(state), TONES[state]);
export const scheduleBadge = status => badge(...SCHEDULES[status]);
export const notice = (text, tone = "") => h(`p.notice.${tone}`, {role: tone === "bad" && "alert"}, text);
export const empty = (...content) => h("div.empty", content);
export const tableLink = name => h("a", {href: url`#/tables/${name}`}, name);
export const taskLink = (id, text) => h("a", {href: url`#/tasks/${id}`}, text);

export const heading = (title, ...tools) => h("div.row", h("h1", title), h("div.row.end", tools));

export const card = (title, tools, ...content) => h("section.card", h("div.row", h("h2", title), h("div.row.end", tools)), content);

/** Each figure is [label, value, remark]. */
export const figures = (...all) => h("div.figures", all.map(([label, value, remark]) =>
  h("div.card", h("span.muted", label), h("strong", value), h("span.muted.small", remark))));

export const facts = (...pairs) => h("dl", pairs.filter(Boolean).map(([name, value]) => [h("dt", name), h("dd", value)]));

/** Each column is [title, cell of a row, class]. */
export function grid(rows, keyOf, columns) {
  return h("div.scroll", h("table",
    h("thead", h("tr", columns.map(([title, , style = ""]) => h(`th.${style}`, {scope: "col"}, title)))),
    h("tbody", rows.map(row => h("tr", {"data-key": keyOf(row)}, columns.map(([, cell, style = ""]) => h(`td.${style}`, cell(row))))))));
}

/** Each option is [value, text]. */
export function choice(attributes, options, chosen) {
  return h("select", attributes, options.map(([value, text]) => h("option", {value, selected: value === chosen}, text)));
}

export const tabs = (label, links) => h("nav", {"aria-label": label},
  links.map(([text, href, current]) => h("a", {href, "aria-current": current && "page"}, text)));

export function nameList(summary, names) {
  const shown = 200;
  return h("details", h("summary", summary), h("ul.names",
    names.slice(0, shown).map(name => h("li", h("code", name))),
    names.length > shown && h("li.muted", `and ${names.length - shown} more`)));
}

/** Only good news goes by itself. */
export function say(text, tone = "good") {
  const message = notice([h("span", text), h("button", {"aria-label": "Dismiss", onclick: () => message.remove()}, "×")], tone);
  document.getElementById("messages").replaceChildren(message);
  if (tone === "good") setTimeout(() => message.remove(), MESSAGE_LIFE_MS);
}

/** Whether a change is under way. A second click must not repeat it, and a refresh may have replaced the button. */
const underWay = new Set();

/** A button that changes something, and so needs an admin. What the job returns is said, and then the page refreshes. */
export function action(session, text, job, {primary = false, question, disabled = false} = {}) {
  const onclick = async () => {
    if (underWay.has(text) || (question && !confirm(question))) return;
    underWay.add(text);
    try {
      const outcome = await job();
      if (outcome) say(outcome);
    } catch (error) {
      say(error.message, "bad");
    } finally {
      underWay.delete(text);
      dispatchEvent(new Event("changed"));
    }
  };
  return h(primary ? "button.primary" : "button",
    {type: "button", onclick, disabled: disabled || !session.admin, title: !session.admin && "These credentials may only read."}, text);
}
