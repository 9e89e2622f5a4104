package io.winnow.controller.rows;

import io.winnow.cluster.helix.Routing.Endpoint;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Fetches segments' valid counts in batches, from one replica each, and from the next for those left unanswered. */
public record ValidCounts(ServerClient servers) {
    public static final int DEFAULT_BATCH_SIZE = 500;

    /**
     * @param counts by segment name; a segment that is missing is unknown
     * @param problems why some are missing
     */
    public record Answers(Map<String, ValidDocIds.Counts> counts, Set<String> problems) {}

    /** @param minVersion no answer is older than this version of the log */
    public record Question(
            TableRef table, List<Segment> segments, ValidDocIds.Type type, long minVersion, int batchSize) {}

    /** For showing only: no server is made to write a snapshot. */
    public Answers inMemory(LogState state, TableState table, List<Segment> segments) {
        return fetch(new Question(
                TableRef.of(table), segments, ValidDocIds.Type.IN_MEMORY, state.version(), DEFAULT_BATCH_SIZE));
    }

    public Answers fetch(Question question) {
        Map<Integer, List<Endpoint>> replicas = servers.replicas(question.table());
        Answers answers = new Answers(new HashMap<>(), new TreeSet<>());
        int rounds = replicas.values().stream().mapToInt(List::size).max().orElse(0);
        for (int round = 0; round < rounds; round++) {
            Map<Endpoint, List<Segment>> byServer = new LinkedHashMap<>();
            for (Segment segment : question.segments()) {
                List<Endpoint> holders = replicas.getOrDefault(segment.partition(), List.of());
                if (round < holders.size() && !answers.counts().containsKey(segment.name())) {
                    byServer.computeIfAbsent(holders.get(round), server -> new ArrayList<>())
                            .add(segment);
                }
            }
            byServer.forEach((server, segments) -> ask(server, segments, question, answers));
        }
        question.segments().stream()
                .filter(segment ->
                        replicas.getOrDefault(segment.partition(), List.of()).isEmpty())
                .forEach(segment ->
                        answers.problems().add("No server has partition " + segment.partition() + " online."));
        return answers;
    }

    private void ask(Endpoint server, List<Segment> segments, Question question, Answers answers) {
        Map<String, String> crcs =
                segments.stream().collect(Collectors.toMap(Segment::name, segment -> Long.toString(segment.crc())));
        try {
            for (int from = 0; from < segments.size(); from += question.batchSize()) {
                List<String> batch = Segment.names(
                        segments.subList(from, from + Math.min(question.batchSize(), segments.size() - from)));
                for (ValidDocIds.Counts counts :
                        servers.counts(server, question.table(), batch, question.type(), question.minVersion())) {
                    if (counts.segmentCrc().equals(crcs.get(counts.segmentName()))) {
                        answers.counts().put(counts.segmentName(), counts);
                    } else {
                        answers.problems().add(server.instanceId() + " has a segment with another CRC than the log's.");
                    }
                }
            }
        } catch (WinnowException e) {
            answers.problems().add(server.instanceId() + ": " + e.getMessage());
        }
    }
}
