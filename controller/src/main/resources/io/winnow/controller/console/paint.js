import {bytes, count, time} from "./format.js";
import {segmentFrom} from "./lanes.js";

export const GUTTER = 92;
const MARGIN = 4;
const SHADES = 20;
const TICK_SPACING = 150;

export const laneHeight = lanes => lanes <= 4 ? 76 : lanes <= 8 ? 58 : 40;

export const trackWidth = width => width - GUTTER - MARGIN;

function ramp({wasted, valid}) {
  const [from, to] = [wasted, valid].map(colour => colour.match(/[\d.]+/g).map(Number));
  return Array.from({length: SHADES + 1}, (_, step) => `rgb(${from.map((part, index) => part + (to[index] - part) * step / SHADES)})`);
}

/** Draws the lanes that are in view. The scene is {map, layout, view, colours, selected, highlighted}. */
export function paint(pen, scene) {
  const {layout, view} = scene;
  const height = laneHeight(layout.lanes.length);
  const shades = ramp(scene.colours);
  pen.clearRect(0, 0, view.width, view.height);
  for (let number = Math.floor(view.top / height); number < layout.lanes.length && number * height < view.top + view.height; number++) {
    const lane = layout.lanes[number];
    const box = {top: number * height - view.top + MARGIN, height: height - 24};
    pen.font = "600 12px system-ui";
    pen.fillStyle = scene.colours.text;
    pen.fillText(`Partition ${number}`, 0, box.top + 11, GUTTER - 6);
    pen.font = "11px system-ui";
    pen.fillStyle = scene.colours.muted;
    pen.fillText(`${count(lane.size)} · ${bytes(lane.bytes)}`, 0, box.top + 26, GUTTER - 6);
    pen.save();
    pen.beginPath();
    pen.rect(GUTTER - MARGIN, 0, view.width, view.height);
    pen.clip();
    paintLane(pen, scene, lane, box, shades);
    pen.restore();
  }
}

function paintLane(pen, {map, layout, view, colours, selected, highlighted}, lane, {top, height}, shades) {
  const x = position => GUTTER + (position - view.from) * view.zoom * trackWidth(view.width);
  const first = segmentFrom(layout, lane, view.from);
  const end = Math.min(lane.first + lane.size, segmentFrom(layout, lane, view.from + 1 / view.zoom) + 1);
  pen.fillStyle = colours.sunk;
  pen.fillRect(GUTTER, top, trackWidth(view.width), height);
  let nextTick = -Infinity;
  for (let index = first; index < end; index++) {
    // Whole pixels, so that thousands of slivers keep their colours and do not fade into the background.
    const left = Math.floor(x(layout.lefts[index]));
    const width = Math.max(1, Math.floor(x(layout.rights[index])) - left);
    const kind = map.kinds[map.fates[index]].code;
    const valid = map.validRows[index];
    const drawn = width > 3 ? width - 1 : width;
    pen.globalAlpha = highlighted && kind !== highlighted ? 0.15 : 1;
    pen.fillStyle = valid < 0 ? colours.unknown : shades[Math.round(SHADES * valid / Math.max(1, map.rows[index]))];
    pen.fillRect(left, top, drawn, height);
    if (kind === "TO_DROP") {
      pen.fillStyle = colours.bad;
      pen.fillRect(left, top + height - 4, drawn, 4);
    }
    pen.globalAlpha = 1;
    const tick = Math.max(left, GUTTER);
    if (tick >= nextTick && tick < view.width - TICK_SPACING + 20) {
      pen.fillStyle = colours.muted;
      pen.fillRect(tick, top + height + 3, 1, 11);
      pen.fillText(time(map.starts[index]), tick + 4, top + height + 13);
      nextTick = tick + TICK_SPACING;
    }
  }
  const outline = (from, to, colour, width) => {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.strokeRect(x(layout.lefts[from]), top - 1, Math.max(1, x(layout.rights[to]) - x(layout.lefts[from]) - 1), height + 2);
  };
  for (let index = first, start = first; index < end; index++) {
    if (index + 1 < end && layout.groups[index + 1] === layout.groups[index]) continue;
    if (layout.groups[index] >= 0) {
      // Outlines closer than their own width would paint over the segments, so those become a bar above them.
      const [left, right] = [x(layout.lefts[start]), x(layout.rights[index])];
      pen.fillStyle = colours.plan;
      if (right - left < 8) pen.fillRect(left, top - 2, right - left, 2);
      else outline(start, index, colours.plan, 2);
    }
    start = index + 1;
  }
  if (selected >= first && selected < end) {
    outline(selected, selected, colours.card, 5);
    outline(selected, selected, colours.text, 2);
  }
}
