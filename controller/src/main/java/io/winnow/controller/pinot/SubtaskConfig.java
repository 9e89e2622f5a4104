package io.winnow.controller.pinot;

import io.winnow.table.state.TaskRecord;
import java.util.Map;
import java.util.TreeMap;

/** @param configs the task's settings, the generator's parameters, and the keys that Pinot gives every subtask */
public record SubtaskConfig(String taskType, Map<String, String> configs, String taskId, String tableName) {
    static SubtaskConfig of(Job job, Job.Subtask subtask) {
        TaskRecord task = job.task();
        String table = task.table().name().toString();
        Map<String, String> configs = new TreeMap<>(task.settings());
        configs.putAll(subtask.work().parameters());
        configs.put("tableName", table);
        configs.put("segmentName", String.join(",", subtask.work().inputs()));
        configs.put("TASK_ID", subtask.id());
        configs.put("triggeredBy", task.origin().triggeredBy());
        return new SubtaskConfig(task.taskType(), configs, subtask.id(), table);
    }
}
