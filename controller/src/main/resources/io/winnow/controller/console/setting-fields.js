import {h} from "./dom.js";
import {choice} from "./widgets.js";

const PLACEHOLDER = /<\w+>/g;

const placeholders = setting => setting.key.match(PLACEHOLDER) ?? [];

/** The names that a key has in place of the setting's placeholders, or undefined if it is not one of its keys. */
function namesIn(setting, key) {
  const literals = setting.key.split(PLACEHOLDER).map(part => part.replace(/\W/g, "\\$&"));
  return new RegExp(`^${literals.join("(.+?)")}$`).exec(key)?.slice(1);
}

function filledIn(setting, names) {
  const left = [...names];
  return {...setting, key: setting.key.replace(PLACEHOLDER, () => left.shift())};
}

function options({type}) {
  if (type === "true or false") return ["true", "false"];
  return /^\w+(, \w+)+$/.test(type) ? type.split(", ") : null;
}

/** An empty field leaves the setting out, so that its default holds. */
export function field(setting, form, remark) {
  const id = `setting-${setting.key}`;
  const value = Object.hasOwn(form.values, setting.key) ? textOf(form.values[setting.key]) : "";
  const known = options(setting);
  const attributes = {id, "aria-describedby": `${id}-help`, [known ? "onchange" : "oninput"]: event => form.set(setting.key, event.target.value)};
  const chosen = known?.find(option => option.toLowerCase() === value.toLowerCase()) ?? value;
  return h("div.field", {"data-key": setting.key},
    h("label", {for: id}, setting.key),
    known
      ? choice(attributes, [...new Set(["", ...known, chosen])].map(option => [option, option || `default${setting.byDefault ? ` (${setting.byDefault})` : ""}`]), chosen)
      : h("input", {...attributes, value, placeholder: setting.byDefault ?? setting.type, spellcheck: "false", autocomplete: "off"}),
    h("span.muted.small", {id: `${id}-help`}, setting.description),
    remark);
}

const textOf = value => typeof value === "string" ? value : JSON.stringify(value);

/**
 * Fields for the declared settings. Those with placeholders, such as <level>.mergeType, appear once for each name that is
 * in use or has been added. The form is {values, set(key, text), added, add(placeholders, names)}.
 */
export function fields(settings, form) {
  const families = Map.groupBy(settings, setting => placeholders(setting).join(" and "));
  return [...families].map(([family, members]) => {
    if (!family) return members.map(setting => field(setting, form));
    const inUse = Object.keys(form.values).flatMap(key => members.map(setting => namesIn(setting, key)).filter(Boolean));
    const known = form.added.filter(([each]) => each === family).map(([, names]) => names);
    const distinct = new Map([...known, ...inUse].map(names => [names.join(", "), names]));
    // A name stays on the form while its last field is being cleared and typed anew.
    distinct.forEach((names, label) => known.some(each => each.join(", ") === label) || form.added.push([family, names]));
    return h("div", {"data-key": family},
      [...distinct].map(([label, names]) => h("div", {"data-key": label},
        h("h3", `${family.replace(/[<>]/g, "")}: ${label}`), members.map(setting => field(filledIn(setting, names), form)))),
      adder(family, members, form));
  });
}

function adder(family, members, form) {
  const onsubmit = event => {
    event.preventDefault();
    const names = [...event.target.querySelectorAll("input")].map(input => input.value.trim());
    event.target.reset();
    if (names.every(Boolean)) form.add(family, names);
  };
  return h("form", {onsubmit}, h("p.row",
    placeholders(members[0]).map(name => h("input", {placeholder: name.slice(1, -1), "aria-label": `New ${name.slice(1, -1)}`, size: 12, required: true})),
    h("button", "Add"),
    h("code.muted", members[0].key, members.length > 1 && ` and ${members.length - 1} more`)));
}
