# By role and route. ApiExamplesTest sends every example to a cluster, and compares the shape of each answer.
#   body, produces: OpenAPI's media type objects. "flights" takes the example from that file in examples/flights.
#   answer: an example of the JSON whose schema the method's return type gives
#   parameters: examples for this route alone
error:
  description: A 4xx or NOT_READY has changed nothing. After OUTCOME_UNKNOWN, send the request again.
  headers:
    Retry-After: {description: Seconds to wait before trying again; sent with a 503, schema: {type: integer}}
  content:
    application/json:
      schema:
        type: object
        required: [code, error, errorCode]
        properties:
          code: {type: integer, description: The HTTP status}
          error: {type: string, description: "What is wrong, and what to do"}
          errorCode: {type: string, description: Stable across releases}
      example: {code: 404, error: There is no table trains. GET /tables lists the tables., errorCode: NOT_FOUND}

everyRole:
  GET /health:
    produces:
      text/plain: {schema: {type: string}, example: OK}
  GET /metrics:
    produces:
      text/plain:
        schema: {type: string}
        example: |
          # HELP winnow_jvm_threads Live threads.
          # TYPE winnow_jvm_threads gauge
          winnow_jvm_threads 61

controller:
  POST /schemas:
    answer:
      status: flights successfully added
      unrecognizedProperties: {}
    body:
      application/json: {schema: {type: object}, flights: schema.json}
      multipart/form-data: {schema: {type: object, properties: {file: {type: string, format: binary}}}}
  PUT /schemas/{name}:
    answer:
      status: flights successfully added
      unrecognizedProperties: {}
    body:
      application/json: {schema: {type: object}, flights: schema.json}
      multipart/form-data: {schema: {type: object, properties: {file: {type: string, format: binary}}}}
  POST /schemas/validate:
    body:
      application/json: {schema: {type: object}, flights: schema.json}
      multipart/form-data: {schema: {type: object, properties: {file: {type: string, format: binary}}}}
  POST /tables/validate:
    body:
      application/json: {schema: {type: object}, flights: table.json}
  POST /tables:
    answer:
      status: Table flights_REALTIME successfully added
      unrecognizedProperties: {}
      schedules:
      - taskType: UpsertCompactMergeTask
        trigger: schedule
        schedule: "*/2 * * * * ?"
        inWords: every 2 seconds
        timeZone: Z
        nextFirings:
        - "2026-12-25T15:25:58Z"
        - "2026-12-25T15:26:00Z"
    body:
      application/json: {schema: {type: object}, flights: table.json}
  PUT /tables/{name}:
    answer:
      status: Table config updated for flights
      unrecognizedProperties: {}
      schedules:
      - taskType: UpsertCompactMergeTask
        trigger: schedule
        schedule: "0 0 3 ? * SUN"
        inWords: "at 03:00 on Sunday"
        timeZone: Z
        nextFirings:
        - "2026-12-27T03:00:00Z"
        - "2027-01-03T03:00:00Z"
    body:
      application/json:
        schema: {type: object}
        example:
          tableName: flights
          tableType: REALTIME
          upsertConfig: {mode: FULL, comparisonColumns: [departure]}
          tableIndexConfig:
            segmentPartitionConfig: {columnPartitionMap: {origin: {functionName: Murmur, numPartitions: 4}}}
          task:
            taskTypeConfigsMap: {UpsertCompactMergeTask: {schedule: "0 0 3 ? * SUN", bufferTimePeriod: 0d}}
  POST /ingestFromFile:
    parameters: {tableNameWithType: flights_REALTIME}
    answer:
      status: "Successfully ingested file into table: flights_REALTIME as segment: flights__0__1__20261225T1525Z"
      version: 5
      rows: 3
      segments: [flights__0__1__20261225T1525Z]
    body:
      multipart/form-data: {schema: {type: object, properties: {file: {type: string, format: binary}}}}
      text/csv: {schema: {type: string}, flights: 2001-01-01_02.csv}
  POST /tables/{name}/rows:
    answer:
      version: 4
      rows: 3
      segments: [flights__0__0__20261225T1525Z, flights__2__0__20261225T1525Z]
    body:
      text/csv: {schema: {type: string}, flights: 2001-01-01_02.csv}
      application/x-ndjson:
        schema: {type: string}
        example: |
          {"departure": "2001-01-01 00:01:00", "day": "2001-01-01", "origin": "ATL", "destination": "TPA", "delay": 18, "distance": 406}
          {"departure": "2001-01-01 00:02:00", "day": "2001-01-01", "origin": "DTW", "destination": "LAX", "delay": 22, "distance": 1979}
      application/json:
        schema: {type: array, items: {type: object}}
        example:
          - {departure: "2001-01-01 00:02:00", day: "2001-01-01", origin: LAS, destination: DTW, delay: 39, distance: 1750}
      application/vnd.apache.parquet: {schema: {type: string, format: binary}}
      application/avro: {schema: {type: string, format: binary}}
  GET /tables/{name}/rows:
    parameters: {format: csv}
    produces:
      text/csv:
        schema: {type: string}
        example: |
          day,origin,destination,delay,distance,departure
          2001-01-01,LAS,PHL,33,2176,2001-01-01T00:01:00Z
      application/x-ndjson: {schema: {type: string}}
      application/json: {schema: {type: array, items: {type: object}}}
      application/vnd.apache.parquet: {schema: {type: string, format: binary}}
  GET /segments/{name}/{segment}:
    produces:
      application/vnd.apache.parquet: {schema: {type: string, format: binary}}
  POST /segments:
    parameters: {tableName: flights, tableType: OFFLINE, segmentName: first_flights}
    answer: {status: "Successfully uploaded segment: first_flights of table: flights_OFFLINE", outcome: ADDED}
    body:
      text/csv: {schema: {type: string}, flights: 2001-01-01_02.csv}
      multipart/form-data: {schema: {type: object, properties: {segment: {type: string, format: binary}}}}
      application/vnd.apache.parquet: {schema: {type: string, format: binary}}
      application/avro: {schema: {type: string, format: binary}}
  POST /v2/segments:
    parameters: {tableName: flights, tableType: OFFLINE, segmentName: first_flights}
    answer: {status: "Successfully uploaded segment: first_flights of table: flights_OFFLINE", outcome: ADDED}
    body:
      text/csv: {schema: {type: string}, flights: 2001-01-01_02.csv}
      multipart/form-data: {schema: {type: object, properties: {segment: {type: string, format: binary}}}}
      application/vnd.apache.parquet: {schema: {type: string, format: binary}}
      application/avro: {schema: {type: string, format: binary}}
  POST /segments/{name}/startReplaceSegments:
    parameters: {type: OFFLINE}
    answer: {segmentLineageEntryId: 0b6f3c1e-52a4-4d0e-9a57-3f1d8c2e7b90}
    body:
      application/json:
        schema:
          type: object
          properties:
            segmentsFrom: {type: array, items: {type: string}}
            segmentsTo: {type: array, items: {type: string}}
        example: {segmentsFrom: [], segmentsTo: [first_flights]}
  POST /segments/{name}/endReplaceSegments:
    produces: {}
    parameters: {type: OFFLINE, segmentLineageEntryId: 0b6f3c1e-52a4-4d0e-9a57-3f1d8c2e7b90}
    body:
      application/json:
        schema: {type: object, properties: {segmentsTo: {type: array, items: {type: string}}}}
        example: {segmentsTo: [first_flights]}
  POST /segments/{name}/revertReplaceSegments:
    produces: {}
    parameters: {type: OFFLINE, segmentLineageEntryId: 0b6f3c1e-52a4-4d0e-9a57-3f1d8c2e7b90}
  GET /segments/{name}/lineage:
    parameters: {type: OFFLINE}
    answer:
      tableNameWithType: flights_OFFLINE
      lineageEntries:
        0b6f3c1e-52a4-4d0e-9a57-3f1d8c2e7b90:
          {segmentsFrom: [], segmentsTo: [first_flights], state: COMPLETED, timestamp: 1798212358582}
  GET /tables/{name}/status:
    answer:
      ingestionStatus: {ingestionState: HEALTHY, errorMessage: ""}
  GET /tables/{name}/rejectedMessages:
    answer: {total: 0, kept: 0, messages: []}
  POST /tables/{name}/compactManifest:
    parameters: {dryRun: true}
    answer:
      dryRun: true
      needed: true
      version: 57
      before: {manifests: 0, commitFiles: 57, commitsToReplay: 57}
      after: {manifests: 2, commitFiles: 1, commitsToReplay: 0}
      manifestBytes: 21480
      liveSegments: 4
      droppedSegments: 8
  POST /tasks/execute:
    answer: {flights_REALTIME: Task_UpsertCompactMergeTask_example}
    body:
      application/json:
        schema:
          type: object
          required: [taskType, tableName]
          properties:
            taskType: {type: string}
            tableName: {type: string}
            taskName: {type: string, description: "What follows `Task_<type>_` in the task's name"}
            taskConfigs: {type: object, additionalProperties: {type: string}, description: Settings that win over the table's}
        example: {taskType: UpsertCompactMergeTask, tableName: flights, taskName: example, taskConfigs: {bufferTimePeriod: 0d}}
  POST /sql:
    produces:
      application/json:
        schema: {type: object}
        example:
          resultTable: {dataSchema: {columnNames: [flights], columnDataTypes: [LONG]}, rows: [[2]]}
          exceptions: []
          numSegmentsQueried: 1
          numSegmentsProcessed: 1
          tableVersions: {flights: 7}
    body:
      application/json:
        schema:
          type: object
          required: [sql]
          properties:
            sql: {type: string}
            queryOptions: {type: string, description: "Such as `skipUpsert=true;timeoutMs=5000`"}
        example: {sql: SELECT count(*) AS flights FROM flights}
  POST /query/sql:
    produces:
      application/json:
        schema: {type: object}
        example:
          resultTable: {dataSchema: {columnNames: [flights], columnDataTypes: [LONG]}, rows: [[2]]}
          exceptions: []
          numSegmentsQueried: 1
          numSegmentsProcessed: 1
          tableVersions: {flights: 7}
    body:
      application/json:
        schema:
          type: object
          required: [sql]
          properties:
            sql: {type: string}
            queryOptions: {type: string, description: "Such as `skipUpsert=true;timeoutMs=5000`"}
        example: {sql: SELECT count(*) AS flights FROM flights}
  POST /cluster/configs:
    answer: {status: Updated cluster config.}
    body:
      application/json:
        schema: {type: object, additionalProperties: {type: string, nullable: true}}
        example: {UpsertCompactMergeTask.timeoutMs: "600000"}
  GET /tables/{name}/plan:
    answer:
      version: 6
      subtasks:
      - inputs: [flights__0__0__20261225T1525Z, flights__0__1__20261225T1525Z]
        parameters: {}
      drop: []
      skipped:
      - segment: flights__2__0__20261225T1525Z
        standing: COMPACTED
        code: TOO_FEW_SEGMENTS
        reason: "Too few of its neighbours are free to make a group of minNumSegmentsPerTask (2)."
        eligibleAt: null
      rescaleTo: null
      blockedBy: null
      problems: []
  GET /tasks/{taskType}/{taskId}:
    answer:
      taskId: Task_UpsertCompactMergeTask_example
      taskType: UpsertCompactMergeTask
      state: COMPLETED
      tableName: flights_REALTIME
      triggeredBy: ADHOC_TRIGGER
      deferred: false
      waitingFor: null
      createdAt: "2026-12-25T15:25:58.054Z"
      finishedAt: "2026-12-25T15:25:59.006Z"
      subtasks:
      - id: Task_UpsertCompactMergeTask_example_0
        state: COMPLETED
        partition: 0
        inputs: [flights__0__0__20261225T1525Z, flights__0__1__20261225T1525Z]
        outputs: [compacted__flights__0__1798212358582__0]
        progress: {stage: uploading, percent: 100, etaMs: 0}
        attempts: 1
        minion: Minion_0
        startedAt: "2026-12-25T15:25:58.408Z"
        finishedAt: "2026-12-25T15:25:58.582Z"
        error: null
  GET /cluster/info:
    answer: {clusterName: WinnowCluster}
  GET /schemas:
    answer: [flights]
  GET /segments/{name}:
    answer:
    - REALTIME: [flights__0__0__20261225T1525Z, flights__2__0__20261225T1525Z]
  GET /segments/{name}/{segment}/metadata:
    answer:
      custom.map: '{"UpsertCompactMergeTask.mergedSegments":"flights__0__0__20261225T1525Z,flights__0__1__20261225T1525Z","UpsertCompactMergeTask.time":"1798212358546"}'
      segment.crc: "2027772317"
      segment.creation.time: "1798212358582"
      segment.download.url: "file:///var/lib/winnow/store/flights-507969f0ab19/segments/000000000010-b40d9485-0602-4a4a-8846-23c6da7de693.parquet"
      segment.end.time: "978307320000"
      segment.name: compacted__flights__0__1798212358582__0
      segment.partition.metadata: '{"columnPartitionMap":{"origin":{"functionName":"Murmur","numPartitions":4,"partitions":[0]}}}'
      segment.push.time: "1798212358582"
      segment.realtime.status: DONE
      segment.size.in.bytes: "1239"
      segment.start.time: "978307260000"
      segment.time.unit: MILLISECONDS
      segment.total.docs: "2"
  GET /tables:
    answer:
      tables: [flights]
  GET /tables/{name}/compactionStatus:
    answer:
      tableName: flights_REALTIME
      version: 22
      latestStatus:
      - taskType: UpsertCompactMergeTask
        scheduleStatus: RUNNING
        bytesAwaitingCompaction: 4516
        bytesCompacted: 4770
        bytesSkipped: 0
        segmentCountAwaitingCompaction: 4
        segmentCountCompacted: 4
        segmentCountSkipped: 0
        intervalCountAwaitingCompaction: 1
        intervalCountCompacted: 0
        intervalCountSkipped: 0
        skippedBy: {TOO_FEW_SEGMENTS: 4}
        triggers:
        - taskType: UpsertCompactMergeTask
          trigger: schedule
          schedule: "0 0 3 ? * SUN"
          inWords: "at 03:00 on Sunday"
          timeZone: Z
          nextFirings:
          - "2026-12-27T03:00:00Z"
          - "2027-01-03T03:00:00Z"
        lastRunAt: "2026-12-25T15:25:58.054Z"
        unfinishedTasks: []
        notices: []
      partitions:
      - {partition: 0, segments: 3, snapshotVersion: 18, snapshotAgeMs: 542, commitsSinceSnapshot: 0}
  GET /tables/{name}/files:
    answer:
      version: 22
      files:
      - segment: flights__0__0__20261225T1525Z
        uri: "file:///var/lib/winnow/store/flights-507969f0ab19/segments/000000000003-509e8304-1d28-4879-a637-d33af47edb55.parquet"
        partition: 0
        bytes: 1129
        rows: 1
        validRows: 0
        tombstones: 0
  GET /tables/{name}/validDocIdsMetadata:
    answer:
    - segmentName: flights__0__0__20261225T1525Z
      totalDocs: 1
      totalValidDocs: 0
      totalInvalidDocs: 1
      totalTombstones: 0
      segmentCrc: "561042919"
      validDocIdsType: SNAPSHOT
      segmentSizeInBytes: 1129
      segmentCreationTimeMillis: 1798212357606
      instanceId: Server_0
      serverStatus: GOOD
  GET /tasks/{taskType}:
    answer:
    - taskId: Task_UpsertCompactMergeTask_example
      taskType: UpsertCompactMergeTask
      state: COMPLETED
      tableName: flights_REALTIME
      triggeredBy: ADHOC_TRIGGER
      deferred: false
      waitingFor: null
      createdAt: "2026-12-25T15:25:58.054Z"
      finishedAt: "2026-12-25T15:25:59.006Z"
  POST /tasks/schedule:
    answer:
      UpsertCompactMergeTask: Task_UpsertCompactMergeTask_example
      generationErrors: ""
      schedulingErrors: ""
  DELETE /segments/{name}/{segment}:
    answer: {status: Segment deleted}
  DELETE /tables/{name}:
    answer:
      status: "Tables: [flights_REALTIME] deleted"
  DELETE /schemas/{name}:
    answer: {status: Schema flights deleted}
  GET /tasks/tasktypes:
    answer: [UpsertCompactMergeTask]
  GET /tasks/{taskType}/tasks:
    answer: [Task_UpsertCompactMergeTask_example]
  GET /tasks/{taskType}/tasks/count:
    answer: 1
  GET /tasks/{taskType}/taskstates:
    answer: {Task_UpsertCompactMergeTask_example: COMPLETED}
  GET /tasks/{taskType}/{tableNameWithType}/state:
    answer: {Task_UpsertCompactMergeTask_example: COMPLETED}
  GET /tasks/subtask/{taskName}/state:
    answer: {Task_UpsertCompactMergeTask_example_0: COMPLETED}
  GET /instances:
    answer:
      instances: [Minion_0, Server_0]
  GET /liveinstances:
    answer:
      instances: [Minion_0, Server_0]

server:
  POST /tables/{table}/validDocIdsMetadata:
    answer:
    - segmentName: compacted__flights__0__1798212358582__0
      totalDocs: 2
      totalValidDocs: 2
      totalInvalidDocs: 0
      totalTombstones: 0
      segmentCrc: "2027772317"
      validDocIdsType: SNAPSHOT
      segmentSizeInBytes: 1239
      segmentCreationTimeMillis: 1798212358582
      instanceId: Server_0
      serverStatus: GOOD
    body:
      application/json:
        schema: {type: object, properties: {segments: {type: array, items: {type: string}}}}
        example: {segments: [compacted__flights__0__1798212358582__0]}
  GET /segments/{table}/{segment}:
    produces:
      application/octet-stream: {schema: {type: string, format: binary}}
  GET /segments/{table}/{segment}/validDocIdsBitmap:
    answer:
      segmentName: compacted__flights__0__1798212358582__0
      segmentCrc: "2027772317"
      validDocIdsType: SNAPSHOT
      bitmap: "OjAAAAEAAAAAAAEAEAAAAAAAAQA="
      tombstones: OjAAAAAAAAA=
      instanceId: Server_0
      serverStatus: GOOD
