import {h, patch} from "./dom.js";
import {bytes, count, percent, plural, sum, words} from "./format.js";
import {MapCanvas} from "./map-canvas.js";
import {notice} from "./widgets.js";

export function validShare(map, index) {
  return map.validRows[index] < 0 ? "valid rows unknown" : `${percent(map.validRows[index], map.rows[index])} valid`;
}

/** The map with its plan in words, its legend and its reasons. onSelect gets a segment's name, or undefined. */
export function segmentMap(signal, onSelect = () => {}) {
  const [above, below, pointed] = [h("div"), h("div"), h("div.pointed.muted.small", {"aria-live": "polite"})];
  let map, selected, highlighted;
  const describe = index => patch(pointed, index < 0
    ? `Left to right by ${map.byTimeColumn ? "start time" : "time of writing"}, in UTC. Width is bytes. Ctrl and the wheel zoom, and a drag pans.`
    : [map.names[index], bytes(map.bytes[index]), validShare(map, index), words(map.kinds[map.fates[index]].code)].join(" · "));
  const canvas = new MapCanvas(signal, {
    point: describe,
    select(index) {
      selected = map.names[index];
      describe(index);
      draw();
      onSelect(selected);
    },
  });

  function highlight(code) {
    highlighted = highlighted === code ? undefined : code;
    draw();
  }

  function draw() {
    const sizes = map.kinds.map(() => 0);
    map.fates.forEach(kind => sizes[kind]++);
    const chosen = map.kinds.find(kind => kind.code === highlighted);
    const plan = planInWords(map, sizes[map.kinds.findIndex(kind => kind.code === "TO_DROP")]);
    canvas.element.hidden = pointed.hidden = below.hidden = !map.names.length;
    canvas.show(map, `${plural(map.names.length, "segment")} in ${plural(map.partitions, "partition")}`, selected, chosen?.code);
    patch(above, h("p", {"data-key": "plan"}, plan), map.problems.map(problem => notice(problem)));
    patch(below, legend(canvas),
      h("p.row", map.kinds.map(({code}, kind) => h("button.chip",
        {"data-key": code, type: "button", "aria-pressed": String(code === highlighted), onclick: () => highlight(code)},
        `${words(code)} ${count(sizes[kind])}`))),
      chosen && h("p.muted", `For example: ${chosen.example}`));
  }

  return {
    element: h("div", above, canvas.element, pointed, below),
    show(next) {
      map = next;
      if (!pointed.firstChild) describe(-1);
      draw();
    },
  };
}

function planInWords(map, drops) {
  const inputs = map.groups.flat();
  const steps = [
    inputs.length && `rewrites ${plural(inputs.length, "segment")} (${bytes(sum(inputs.map(index => map.bytes[index])))}) in ${plural(map.groups.length, "subtask")}`,
    !inputs.length && map.subtasks && `starts ${plural(map.subtasks, "subtask")}`,
    drops && `drops ${plural(drops, "segment")}`,
  ].filter(Boolean);
  if (steps.length) return `The next run ${steps.join(", and ")}.`;
  if (!map.names.length) return "The table has no segment yet.";
  return map.kinds.every(kind => kind.code === "NO_TASK") ? "No task is set up to work on these segments." : "The next run has nothing to do.";
}

function legend(canvas) {
  const zoom = (text, label, factor) => h("button.chip", {type: "button", "aria-label": label, onclick: () => canvas.zoom(factor)}, text);
  return h("div.row.small",
    h("span", "superseded", h("span.key.ramp"), "valid"),
    h("span", h("span.key.plan"), "next subtask"),
    h("span", h("span.key.drop"), "to drop"),
    h("span", h("span.key.unknown"), "not counted"),
    h("span.row.end", zoom("−", "Zoom out", 0.5), zoom("+", "Zoom in", 2), zoom("Fit", "Fit all", 0)));
}
