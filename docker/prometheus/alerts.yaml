# Alerts for one cluster, whose roles are scraped as the job "winnow". docs/metrics.md describes the metrics.
groups:
  - name: winnow
    rules:
      - alert: WinnowRoleDown
        expr: up{job="winnow"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped. It is down, or refuses the credentials."

      - alert: WinnowNoSingleLeader
        expr: (sum(winnow_leader) or vector(0)) != 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No controller leads, or an old leader has not yet noticed."

      - alert: WinnowTableNotLoaded
        expr: winnow_table_loaded == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The log of {{ $labels.table }} cannot be read. The controller's log says why."

      - alert: WinnowPartitionNotServed
        expr: winnow_snapshot_lag_steps > 0 and winnow_snapshot_age_seconds > 60
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No server keeps up with partition {{ $labels.partition }} of {{ $labels.table }}."

      - alert: WinnowKeyIndexNearlyFull
        expr: sum by (instance) (winnow_server_index_bytes) / on (instance) winnow_server_index_limit_bytes > 0.8
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The key indexes of {{ $labels.instance }} near their limit. Give it more heap, or add servers."

      - alert: WinnowTopicNotRead
        expr: winnow_stream_problems > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The topic of {{ $labels.table }} is not being read. `winnow status` says why."

      - alert: WinnowTopicLagGrows
        expr: deriv(winnow_stream_lag_offsets[15m]) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The topic of {{ $labels.table }} outruns it, or the table is paused."

      - alert: WinnowMessagesRejected
        expr: increase(winnow_stream_rejected_messages_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Messages for {{ $labels.table }} are being kept aside."

      - alert: WinnowDeadLetters
        expr: winnow_dead_letter_segments > 0
        labels: {severity: warning}
        annotations:
          summary: "Segments of {{ $labels.table }} have failed {{ $labels.taskType }} repeatedly, and wait for `winnow quarantine replay`."

      - alert: WinnowSubtasksFail
        expr: winnow_quarantined_segments > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Subtasks of {{ $labels.taskType }} keep failing on {{ $labels.table }}."

      - alert: WinnowGeneratorFails
        expr: pinot_controller_lastMinionTaskGenerationEncountersError_Value == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The generator of {{ $labels.taskType }} keeps failing on {{ $labels.table }}."

      - alert: WinnowNoMinions
        expr: pinot_controller_onlineMinionInstances_Value == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No minion is live, so no task can run."

      - alert: WinnowSubtasksWait
        expr: pinot_controller_maxSubtaskWaitTimeMs_Value > 3600000
        labels: {severity: warning}
        annotations:
          summary: "A subtask of {{ $labels.taskType }} on {{ $labels.table }} has waited an hour. Work is stuck, or there are too few minions."

      - alert: WinnowRollupBehind
        expr: pinot_controller_mergeRollupTaskDelayInNumBuckets_Value > 7
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The rollup level {{ $labels.taskType }} of {{ $labels.table }} is stuck, or too slow."

      - alert: WinnowBacklogGrows
        expr: deriv(winnow_backlog_bytes[6h]) > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "Writes to {{ $labels.table }} outrun {{ $labels.taskType }}."
