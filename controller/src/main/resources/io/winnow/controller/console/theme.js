import {h} from "./dom.js";
import {choice} from "./widgets.js";

const STORED = "winnow.theme";
const root = document.documentElement;

root.dataset.theme = localStorage.getItem(STORED) ?? "system";
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => dispatchEvent(new Event("themed")));

export function themeChoice() {
  const onchange = event => {
    root.dataset.theme = event.target.value;
    localStorage.setItem(STORED, event.target.value);
    dispatchEvent(new Event("themed"));
  };
  return choice({"aria-label": "Theme", "data-key": "theme", onchange}, [["system", "System"], ["light", "Light"], ["dark", "Dark"]], root.dataset.theme);
}

/** The style sheet's colours as they now resolve, for a canvas. */
export function colours(...names) {
  const probe = document.body.appendChild(h("span"));
  const resolved = Object.fromEntries(names.map(name => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  }));
  probe.remove();
  return resolved;
}
