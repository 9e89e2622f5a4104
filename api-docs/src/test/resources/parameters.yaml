# Each parameter is described once, by where it goes and its name. "x under /path" wins over "x" on routes below that
# path. Swagger UI sends every example, so an optional parameter has none here.
path:
  name: {description: "The table's raw name, or its name with `_OFFLINE` or `_REALTIME`", example: flights}
  name under /schemas: {description: "The schema's name, which is its tables' raw name", example: flights}
  table: {description: The table's name with its type, example: flights_REALTIME}
  tableNameWithType: {description: The table's name with its type, example: flights_REALTIME}
  segment: {description: "The segment's name, from `GET /segments/{name}`", example: compacted__flights__0__1798212358582__0}
  taskType: {description: The task type, example: UpsertCompactMergeTask}
  taskId: {description: The task's full name, example: Task_UpsertCompactMergeTask_example}
  taskName: {description: The task's full name, example: Task_UpsertCompactMergeTask_example}
  instanceName: {description: "The instance's id, from `GET /instances`", example: Minion_0}
  namespace: {description: Iceberg's namespace, example: winnow}
  table under /iceberg: {description: "The tables' raw name", example: flights}
  jobId: The `forceCommitJobId` of a forced commit
  key: {description: The cluster config's key, example: UpsertCompactMergeTask.timeoutMs}

header:
  Content-Type: The format of the rows
  If-Match: Refresh the segment only if it has this CRC
  Pinot-SegmentZKMetadataCustomMapModifier: 'The segment''s custom map, as `{"mapModifyMode":"REPLACE","map":{}}` or with `UPDATE`'
  REFRESH_ONLY: {description: Refuse to add a segment that is not there, schema: {type: boolean}}
  UPLOAD_TYPE: {description: Only the file itself can be sent, schema: {enum: [SEGMENT]}}
  Idempotency-Key: Makes a repeat of the same request harmless for 24 hours

query:
  after: {description: Only messages with a higher `number`, schema: {type: integer, format: int64}}
  allowRefresh: {description: Replace a segment of the same name that has other content, schema: {type: boolean, default: true}}
  batchConfigMapStr: 'How to read the file, as JSON: `{"inputFormat":"csv","recordReader.prop.delimiter":"|"}`'
  cleanup: {description: "Give the replaced files no grace period, so that the swap cannot be reverted", schema: {type: boolean}}
  comment: Why the table is paused
  spreadsheetSafe: {description: "In CSV, put an apostrophe before text that could start a formula", schema: {type: boolean}}
  consumeFrom:
    description: "Where to go on from. `available` is the stored offsets, or the nearest that the broker has."
    schema: {enum: [lastConsumed, smallest, largest, available]}
  count: At most this many
  dryRun: {description: "Change nothing, and answer what would be done", schema: {type: boolean}}
  endTimestamp: {description: "Only segments with a time before this, in epoch milliseconds", schema: {type: integer, format: int64}}
  excludeOverlapping: {description: Only segments that lie wholly between the two times, schema: {type: boolean}}
  force: {description: "Drop the columns that the schema leaves out, with their stored values", schema: {type: boolean}}
  forceCleanup: {description: Revert the replacements in progress that overlap this one, schema: {type: boolean}}
  forceRevert: {description: Give up a replacement that is still in progress, schema: {type: boolean}}
  forceDelete: {description: Remove unfinished tasks too, schema: {type: boolean}}
  format: {description: The format of the rows, schema: {enum: [jsonl, json, csv, parquet]}}
  ignoreActiveTasks: {description: Go ahead although the table has unfinished tasks. Deleting a table cancels them., schema: {type: boolean}}
  includeTaskCounts: {description: Count each minion's running subtasks, schema: {type: boolean}}
  interval: Only edits between two times, such as `2026-01-01/2026-02-01`
  limit under /tables/{name}/rejectedMessages: {description: At most this many, schema: {type: integer, default: 100}}
  localOnly: {description: "Answer with the one item, not a list of it", schema: {type: boolean}}
  minVersion: {description: First catch up with this version of the table's log, schema: {type: integer, format: int64}}
  minionInstanceTag: Run the new tasks on minions with this tag
  minionWorkerIds: Only these minions, comma-separated
  override: {description: Replace a schema of the same name, schema: {type: boolean, default: true}}
  partition: {description: "The segment's partition, which spares a search", schema: {type: integer}}
  partitions: Only these partitions of the topic, comma-separated
  planOnly: {description: "Record the tasks, and hold them until `POST /tasks/release`", schema: {type: boolean}}
  reload: {description: "Always in effect: stored segments are read under the latest schema", schema: {type: boolean}}
  retention: How long the dropped files are kept, such as `0d` or `12h`
  segmentLineageEntryId: "The entry's id, from `startReplaceSegments` or `GET /segments/{name}/lineage`"
  segmentName: "The segment's name. In a form, the default is the file's name less `.parquet`."
  segmentNames: Only these segments. Repeat the parameter for each.
  segments: These segments, or all if none is named. Repeat the parameter for each.
  segments under /tables/{name}/forceCommit: Only these consuming segments, comma-separated
  serverRequestBatchSize: {description: How many segments one request to a server asks about, schema: {type: integer}}
  sortAsc: {description: Sort the names in ascending order, schema: {type: boolean, default: true}}
  sourceURIStr: "The file: `/path`, `file:///path` or `s3://bucket/key`"
  sql: One SELECT
  queryOptions: Such as `skipUpsert=true;timeoutMs=5000`
  parent: Only the namespaces within this one
  startTimestamp: {description: "Only segments with a time from this on, in epoch milliseconds", schema: {type: integer, format: int64}}
  state: Only tasks in these states, comma-separated
  state under /instances: {description: What to do with the instance, schema: {enum: [ENABLE, DISABLE, DRAIN]}}
  status: {description: Only minions with this status, schema: {enum: [ONLINE, OFFLINE, DRAINED]}}
  subTaskState: Only subtasks in this state, such as `IN_PROGRESS` or `SUCCEEDED`
  subtaskName: "The subtask's name: its task's, an underscore and its number"
  subtaskNames: Only these subtasks, comma-separated
  table: Only this table
  tableId: Tells the table from an earlier one of the same name. Only the roles need it.
  tableName: Only this table
  tableName under /segments: The table
  tableName under /v2/segments: The table
  tableNameWithType: The table's name with its type
  tableType: {description: "Which table of the name; `OFFLINE` if there are two", schema: {enum: [OFFLINE, REALTIME]}}
  tag: Only instances with this tag
  tags: The new tags, comma-separated
  taskId: Only this task
  taskType: Only this task type
  taskType under /tables/{name}/plan: The task type. It can be left out if the table has only one.
  taskname: The periodic task, from `GET /periodictask/names`
  tenant: Only tables of this tenant
  type: {description: Only the table of this type, schema: {enum: [OFFLINE, REALTIME]}}
  type under /segments: {description: Only the table of this type. Dropping several segments requires it., schema: {enum: [OFFLINE, REALTIME]}}
  validDocIdsType:
    description: "`SNAPSHOT`, the default, is made durable first. The `_WITH_DELETE` forms do not count tombstones as valid."
    schema: {enum: [SNAPSHOT, SNAPSHOT_WITH_DELETE, IN_MEMORY, IN_MEMORY_WITH_DELETE]}
  validationTypesToSkip: "Not honoured: every check is made"
  verbosity: {description: 1 or more adds completed subtasks, schema: {type: integer}}
