// Where each segment lies in the map. Positions run from 0 to 1, whatever the zoom.

/** Even the smallest segment gets this much, unless such floors would take more than half of the fullest lane. */
const FLOOR = 0.006;

/** All lanes have one scale, and a lane's segments lie side by side in time order, so none hides another. */
export function layOut(map) {
  const count = map.lanes.reduce((most, lane) => Math.max(most, lane + 1), map.partitions);
  const lanes = Array.from({length: count}, () => ({first: 0, size: 0, bytes: 0}));
  map.lanes.forEach((number, index) => {
    const lane = lanes[number];
    if (lane.size++ === 0) lane.first = index;
    lane.bytes += map.bytes[index];
  });
  const floor = Math.min(FLOOR, 0.5 / lanes.reduce((most, lane) => Math.max(most, lane.size), 1));
  const perByte = lanes.reduce((least, lane) => Math.min(least, (1 - floor * lane.size) / Math.max(1, lane.bytes)), 1);
  const lefts = new Float64Array(map.names.length);
  const rights = new Float64Array(map.names.length);
  map.lanes.forEach((number, index) => {
    lefts[index] = index === lanes[number].first ? 0 : rights[index - 1];
    rights[index] = lefts[index] + floor + perByte * map.bytes[index];
  });
  const groups = new Int32Array(map.names.length).fill(-1);
  map.groups.forEach((members, group) => members.forEach(index => groups[index] = group));
  // A group reaches over the emptied segments in its midst, and is still one outline.
  let lastGrouped = -1;
  groups.forEach((group, index) => {
    if (group >= 0 && group === groups[lastGrouped]) groups.fill(group, lastGrouped, index);
    if (map.kinds[map.fates[index]].code !== "TO_DROP") lastGrouped = index;
  });
  return {lanes, lefts, rights, groups};
}

/** The lane's first segment that ends after the position, or else the index after its last. */
export function segmentFrom(layout, lane, position) {
  let [low, high] = [lane.first, lane.first + lane.size];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (layout.rights[middle] <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}
