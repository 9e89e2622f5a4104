import {get, query, url} from "./api.js";
import {chartCard} from "./chart.js";
import {h, patch} from "./dom.js";
import {bytes, count, percent, plural, sum} from "./format.js";
import {poll} from "./poll.js";
import {segmentCard} from "./segment.js";
import {segmentMap} from "./segment-map.js";
import {tableHeading} from "./table-heading.js";
import {taskGrid} from "./task-grid.js";
import {heldCard, upkeepCard} from "./upkeep.js";
import {card, choice, empty, figures, notice} from "./widgets.js";

const LOADS_FILES = "SegmentGenerationAndPushTask";

export async function tablePage({session, signal, name: asked}) {
  const path = url`/console/api/tables/${asked}`;
  let need = await get(path, signal);
  const {name} = need;
  const [errors, tools, aside] = [h("div"), h("div.row"), h("aside")];
  const [top, upkeep, rest] = [h("div.stack"), h("div.stack"), h("div.stack")];
  let map, taskType, selected, story;

  const view = segmentMap(signal, segment => {
    selected = segment;
    patch(aside, segmentCard(map, selected, story));
    refreshStory();
  });

  const refreshStory = poll(signal, h("div"), async () => {
    if (!map?.names.includes(selected)) return;
    story = await get(path + url`/segment?segment=${selected}`, signal);
    patch(aside, segmentCard(map, selected, story));
  });

  const refresh = poll(signal, errors, async () => {
    if (map) need = await get(path, signal);
    const ofSegments = need.types.filter(type => type.taskType !== LOADS_FILES);
    const types = ofSegments.map(type => type.taskType);
    if (!types.includes(taskType)) taskType = busiest(ofSegments);
    const [drawn, tasks, held] = await Promise.all([
      get(`${path}/map${query({taskType})}`, signal),
      get(url`/console/api/tasks?table=${name}`, signal),
      get(url`/tables/${name}/quarantine`, signal),
    ]);
    map = drawn;
    view.show(map);
    patch(top, h("div", need.problems.map(problem => notice(problem, "bad"))), summary(need, map));
    patch(tools, types.length > 0 && h("label", "Plan of ", choice({"aria-label": "Plan of", onchange: chooseType}, types.map(type => [type, type]), taskType)));
    patch(aside, segmentCard(map, selected, story));
    patch(upkeep, upkeepCard(session, need));
    patch(rest,
      h("div", held.length > 0 && heldCard(session, name, held)),
      h("div.columns",
        chartCard("Segments", need.history, "segments", count),
        chartCard("Wasted bytes", need.history, "wastedBytes", bytes, "wasted")),
      card("Latest tasks", h("a", {href: url`#/tasks?table=${name}`}, "All its tasks"),
        tasks.total ? taskGrid(session, {tasks: tasks.tasks.slice(0, 5)}) : empty("No task is on record for this table.")));
  });

  function chooseType(event) {
    taskType = event.target.value;
    refresh();
  }

  const middle = h("div.with-aside", h("div.stack", card("Segment map", tools, view.element), upkeep), aside);
  return [tableHeading(session, name, "Segments"), errors, top, middle, rest];
}

/** Publishing awaits every new segment, so it would always seem the busiest. */
function busiest(types) {
  const weight = type => type.taskType === "IcebergPublishTask" ? -1 : type.bytesAwaitingCompaction;
  return types.toSorted((one, other) => weight(other) - weight(one))[0]?.taskType;
}

function summary(need, map) {
  const [rows, valid] = [sum(map.rows), map.validRows.includes(-1) ? null : sum(map.validRows)];
  return figures(
    ["Segments", count(map.names.length), `${bytes(sum(map.bytes))} in ${plural(map.partitions, "partition")}`],
    ["Valid rows", count(valid), `of ${count(rows)} stored`],
    ["Wasted", bytes(need.wastedBytes), need.wastedBytes == null ? "no server has counted every segment" : `${percent(need.wastedBytes, need.bytes)} of the bytes`],
    ["Backlog", bytes(need.backlogBytes), `${plural(need.backlogSegments, "segment")} awaiting a task`]);
}
