package io.winnow.controller.pinot;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.http.Calls;
import io.winnow.cluster.http.Transport;
import io.winnow.cluster.wire.AttemptReport;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks live minions about their attempts. */
public final class MinionReports {
    private static final Logger LOG = LoggerFactory.getLogger(MinionReports.class);
    private static final TypeReference<Map<String, AttemptReport>> BY_SUBTASK = new TypeReference<>() {};

    private final Instances instances;
    private final Calls calls;

    public MinionReports(Instances instances, Transport transport) {
        this.calls = new Calls(transport, Duration.ofSeconds(5));
        this.instances = instances;
    }

    /**
     * By minion and subtask. A minion that does not answer is left out. Each sends all that it has, which is bounded,
     * while a list of names could outgrow a URL.
     */
    Map<String, Map<String, AttemptReport>> fetch(Predicate<String> chosen, AttemptReport.@Nullable State state) {
        Object[] query = state == null ? new Object[0] : new Object[] {"subTaskState", state};
        Map<String, Map<String, AttemptReport>> reports = new TreeMap<>();
        for (Instance minion : instances.all()) {
            if (minion.role() == Instance.Role.MINION && minion.live() && chosen.test(minion.id())) {
                try {
                    JsonNode answer =
                            calls.get(Calls.uri(minion.url(), "/tasks/subtask/state/progress", query), JsonNode.class);
                    reports.put(minion.id(), Json.MAPPER.convertValue(answer, BY_SUBTASK));
                } catch (WinnowException e) {
                    LOG.warn("Cannot ask {} for its progress: {}", minion.id(), e.getMessage());
                }
            }
        }
        return reports;
    }
}
