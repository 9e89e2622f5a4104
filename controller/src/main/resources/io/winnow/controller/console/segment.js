import {h} from "./dom.js";
import {bytes, count, plural, time, words} from "./format.js";
import {validShare} from "./segment-map.js";
import {badge, card, empty, facts, nameList, stateBadge, taskLink} from "./widgets.js";

/** The story may be that of the segment chosen before, while this one's is on its way. */
export function segmentCard(map, name, story) {
  const index = map.names.indexOf(name);
  if (index < 0) {
    return card("Segment", null, empty(name ? [h("code", name), " has left the table."]
      : "Click a segment, or use the arrow keys on the map, to see why it is left alone and where it came from."));
  }
  const told = story?.name === name;
  return card("Segment", null,
    h("code", name),
    facts(
      ["Partition", map.lanes[index]],
      ["Size", bytes(map.bytes[index])],
      ["Rows", `${count(map.rows[index])}, ${validShare(map, index)}`],
      told && story.timeRange && ["From", time(story.timeRange.start)],
      told && story.timeRange && ["To", time(story.timeRange.end)],
      told && ["Committed", time(story.committedAt)]),
    told ? [Object.entries(story.fates).map(fate), h("h3", "Lineage"), lineage(story)] : h("p.muted", "Loading…"));
}

function fate([taskType, {code, reason, eligibleAt}]) {
  return [
    h("h3", taskType),
    badge(words(code), code === "PLANNED" ? "busy" : ""),
    h("p", reason),
    eligibleAt && h("p.muted", `That passes at ${time(eligibleAt)}.`),
  ];
}

function lineage({name, version, rewritten, lineage: links}) {
  return [
    !links.some(link => link.outputs.includes(name)) && h("p", rewritten
      ? `A task wrote it, at version ${version}. That task is no longer on record.`
      : `It was appended at version ${version}.`),
    links.map(link => [
      h("p", link.outputs.includes(name) ? "Written by " : "Taken by ",
        link.taskId ? taskLink(link.taskId, link.taskType) : "a replacement", " ", stateBadge(link.state)),
      nameList(plural(link.inputs.length, "input"), link.inputs),
      link.outputs.length > 0 && nameList(plural(link.outputs.length, "output"), link.outputs),
    ]),
  ];
}
