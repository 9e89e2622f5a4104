package io.winnow.cluster.helix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.json.Json;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.helix.task.TaskConfig;

/** What one Helix task brings a minion: the subtasks that one commit gave its slots to. */
public record Handover(String dispatchId, List<SubtaskRef> subtasks) {
    /** The one Helix task command. */
    public static final String COMMAND = "WinnowSubtasks";

    private static final String SUBTASKS_KEY = "subtasks";

    public Handover {
        subtasks = List.copyOf(subtasks);
    }

    public static Handover of(TaskConfig config) {
        try {
            return new Handover(
                    config.getId(),
                    List.of(Json.MAPPER.readValue(config.getConfigMap().get(SUBTASKS_KEY), SubtaskRef[].class)));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public TaskConfig config() {
        return new TaskConfig.Builder()
                .setTaskId(dispatchId)
                .setCommand(COMMAND)
                .addConfig(SUBTASKS_KEY, new String(Json.bytes(subtasks), UTF_8))
                .build();
    }
}
