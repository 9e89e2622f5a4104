package io.winnow.chaos;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.Loop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Starts the faults. Each lasts some seconds, so they overlap, and no two act on one process at once. */
final class Nemesis {
    private enum Fault {
        SIGKILL,
        BIT_FLIP,
        SIGSTOP,
        CLOCK_SKEW,
        SESSION_EXPIRY
    }

    final Map<String, Integer> counts = new ConcurrentSkipListMap<>();

    private final Ensemble ensemble;
    private final Random random;
    private final Consumer<String> log;
    private final BitFlips bitFlips;
    private final ExecutorService faults = Executors.newCachedThreadPool(Loop.threads("fault"));
    private final List<Future<?>> started = new ArrayList<>();
    private int exits;

    Nemesis(Ensemble ensemble, Random random, Consumer<String> log) {
        this.ensemble = ensemble;
        this.random = random;
        this.log = log;
        this.bitFlips = new BitFlips(ensemble, random);
    }

    /** Takes the kinds in turn, so that even a short run has each. Returns once all have passed. */
    void run(Duration time, Duration interval) throws IOException, InterruptedException, ExecutionException {
        long end = System.nanoTime() + time.toNanos();
        for (int turn = 0; System.nanoTime() - end < 0; turn++) {
            strike(Fault.values()[turn % Fault.values().length]);
            Thread.sleep(Math.round(interval.toMillis() * (0.25 + 1.5 * random.nextDouble())));
            revive();
        }
        for (Future<?> fault : started) {
            fault.get();
        }
        for (Node node : ensemble.nodes) {
            node.skew(Duration.ZERO);
        }
    }

    /** How many processes ended with no signal, as one may that cannot reach ZooKeeper when it starts. */
    int exits() {
        return exits;
    }

    /** As a service manager would. */
    void revive() throws IOException {
        for (Node node : ensemble.nodes) {
            if (node.free.tryAcquire()) {
                if (!node.isAlive()) {
                    exits++;
                    log.accept(node.name + " is started again. It ended with " + node.lastWords());
                    node.start();
                }
                node.free.release();
            }
        }
    }

    private void strike(Fault fault) throws IOException {
        if (fault == Fault.BIT_FLIP) {
            bitFlips.flip()
                    .ifPresent(file ->
                            count(fault, ensemble.store.resolveSibling("").relativize(file)));
            return;
        }
        List<Node> candidates = new ArrayList<>(ensemble.nodes);
        // Controllers have most to lose, so they are hit twice as often.
        candidates.addAll(ensemble.named("controller"));
        candidates.removeIf(node -> fault == Fault.SESSION_EXPIRY && node.toZooKeeper == null);
        Collections.shuffle(candidates, random);
        for (Node node : candidates) {
            if (node.free.tryAcquire()) {
                count(fault, node.name);
                started.add(faults.submit(() -> {
                    try {
                        act(fault, node);
                        return true;
                    } finally {
                        node.free.release();
                    }
                }));
                return;
            }
        }
    }

    private void act(Fault fault, Node node) throws IOException, InterruptedException {
        long session = Ensemble.SESSION.toMillis();
        switch (fault) {
            case SIGKILL -> {
                node.kill();
                Thread.sleep(random.nextLong(session));
                node.start();
            }
            case SIGSTOP -> {
                node.signal("STOP");
                Thread.sleep(random.nextLong(session / 4, 2 * session));
                node.signal("CONT");
            }
            case SESSION_EXPIRY -> {
                requireNonNull(node.toZooKeeper).cut();
                Thread.sleep(session * 3 / 2);
                node.toZooKeeper.mend();
            }
            case CLOCK_SKEW -> node.skew(Duration.ofSeconds(random.nextLong(-600, 600)));
            case BIT_FLIP -> throw new IllegalArgumentException("A bit flip acts on no process");
        }
    }

    private void count(Fault fault, Object target) {
        counts.merge(fault.name(), 1, Integer::sum);
        log.accept(fault + " " + target);
    }
}
