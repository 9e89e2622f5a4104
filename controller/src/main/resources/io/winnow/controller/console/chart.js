import {h} from "./dom.js";
import {duration} from "./format.js";
import {card, empty} from "./widgets.js";

function points(history, field) {
  return history.filter(sample => sample[field] != null).map(sample => [Date.parse(sample.at), sample[field]]);
}

function plot(series, style, label) {
  const [start] = series[0];
  const span = Math.max(1, series.at(-1)[0] - start);
  const top = Math.max(1, ...series.map(([, value]) => value));
  const curve = series.map(([at, value]) => `${(100 * (at - start) / span).toFixed(2)},${(98 - 96 * value / top).toFixed(2)}`).join(" L");
  return h(`svg.chart.${style}`, {viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label},
    h("path.area", {d: `M0,100 L${curve} L100,100 Z`}), h("path.curve", {d: `M${curve}`}));
}

export function sparkline(history) {
  const series = points(history, "segments");
  return series.length > 1 && plot(series, "tiny", "Segments over time");
}

/** One field of a table's samples. The scale runs from zero to its peak. */
export function chartCard(title, history, field, spell, style = "") {
  const series = points(history, field);
  if (series.length < 2) return card(title, null, empty("The curve begins with the next sample."));
  const peak = spell(Math.max(...series.map(([, value]) => value)));
  const last = spell(series.at(-1)[1]);
  return card(title, h("span.muted", `peak ${peak}`),
    plot(series, style, `${title}: now ${last}, at most ${peak}`),
    h("div.row.muted.small", `${duration(series.at(-1)[0] - series[0][0])} ago`, h("span.end", `now ${last}`)));
}
