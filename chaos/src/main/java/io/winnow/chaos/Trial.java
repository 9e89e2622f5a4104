package io.winnow.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One run: start, faults under load, calm, and the verdict. */
record Trial(Ensemble ensemble, Nemesis nemesis, List<Workload> workloads, Consumer<String> log) {
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private interface Condition {
        boolean holds(Workload workload) throws InterruptedException;
    }

    /** Returns what was wrong. */
    List<String> run(Duration time, Duration interval) throws IOException, InterruptedException, ExecutionException {
        ensemble.start();
        if (!awaitAll("the table could not be created", Workload::create)) {
            return problems();
        }
        log.accept("the cluster is up");
        workloads.forEach(Workload::start);
        nemesis.run(time, interval);
        log.accept("the faults stop");
        workloads.forEach(Workload::stop);
        if (awaitAll("a write was never acknowledged", Workload::stop)
                && awaitAll("the backlog did not drain", Trial::isAtRest)
                && awaitAll("it does not verify as sound", this::isSound)) {
            awaitAll("it cannot be read", Workload::read);
        }
        return problems();
    }

    private List<String> problems() {
        return workloads.stream().flatMap(each -> each.ledger.check().stream()).toList();
    }

    private boolean awaitAll(String otherwise, Condition condition) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (Workload workload : workloads) {
            while (!condition.holds(workload)) {
                if (System.nanoTime() - deadline > 0) {
                    workload.ledger.problem(otherwise);
                    return false;
                }
                nemesis.revive();
                Thread.sleep(1_000);
            }
        }
        return true;
    }

    private static boolean isAtRest(Workload workload) throws InterruptedException {
        workload.schedule();
        return workload.get("/tables/" + workload.table.id() + "/plan?taskType=" + workload.table.mainTask())
                .filter(plan -> Stream.of("subtasks", "drop", "problems")
                        .allMatch(list -> plan.path(list).isEmpty()))
                .filter(plan -> Collections.disjoint(
                        plan.findValuesAsText("code"),
                        Set.of("CLAIMED", "QUARANTINED", "DEAD_LETTER", "VALID_ROWS_UNKNOWN")))
                .isPresent();
    }

    private boolean isSound(Workload workload) throws InterruptedException {
        Optional<JsonNode> report = workload.post("/tables/" + workload.table.id() + "/verify", "");
        report.ifPresent(found -> log.accept("verify " + found));
        return report.filter(found -> found.path("sound").asBoolean()).isPresent();
    }
}
