package io.winnow.table.log;

import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.winnow.spi.data.TableType;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.Decision;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.store.DeepStore;
import io.winnow.table.testing.MemoryPointers.Fault;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableLogTest {
    @TempDir
    Path folder;

    Orders orders;

    @BeforeEach
    void createTable() throws IOException {
        orders = new Orders(folder, Orders.UPSERT);
    }

    @Test
    void concurrentCommitsEachGetTheirOwnVersionAndSurviveAReload() throws Exception {
        ExecutorService writers = Executors.newFixedThreadPool(8);
        List<Future<Segment>> appended =
                writers.invokeAll(Collections.nCopies(250, (Callable<Segment>) orders::append));
        writers.shutdown();

        Set<Long> versions = new HashSet<>();
        for (Future<Segment> segment : appended) {
            versions.add(segment.get().version());
        }
        assertThat(versions).hasSize(250);
        assertThat(orders.table().segments()).hasSize(250);
        assertThat(orders.store.list("orders-1/manifests")).isNotEmpty();
        assertThat(orders.reopen().state()).isEqualTo(orders.log.state());
    }

    @Test
    void aRefusedCommitChangesNothing() {
        LogState before = orders.log.state();
        assertFails(
                ErrorCode.NOT_FOUND,
                "nothing",
                () -> orders.log.commit(DropSegments.onRequest(Orders.REF, List.of("nothing"), null)));
        assertThat(orders.reopen().state()).isEqualTo(before);
    }

    @Test
    void aLostReplyIsUnknownAndTheRetryIsHarmless() throws IOException {
        AppendRows append = new AppendRows(
                Orders.REF, List.of(orders.stage(10)), List.of(), new AppendRows.Idempotency("batch-1", "abc"));
        orders.pointers.fault = Fault.REPLY_LOST;
        assertFails(ErrorCode.OUTCOME_UNKNOWN, "may or may not", () -> orders.log.commit(append));
        assertThat(orders.store.list("orders-1/log")).doesNotContain("orders-1/log/000000000002.commit");

        orders.pointers.fault = Fault.NONE;
        assertThat(orders.log.commit(append).changes()).isEmpty();
        assertThat(orders.table().segments()).hasSize(1);
        assertThat(orders.store.list("orders-1/log")).contains("orders-1/log/000000000002.commit");
    }

    @Test
    void aFencedCommitterCommitsNothing() {
        orders.pointers.fault = Fault.FENCED;
        assertFails(ErrorCode.OUTCOME_UNKNOWN, "taken over", orders::append);
        orders.pointers.fault = Fault.NONE;
        assertThat(orders.table().segments()).isEmpty();
        assertThat(orders.append().version()).isEqualTo(2);
    }

    @Test
    void aCommitterWithAnOldStateCannotOverwriteANewerOne() {
        TableLog stale = orders.reopen();
        stale.state();
        Segment first = orders.append();
        AppendRows append = new AppendRows(Orders.REF, List.of(orders.stage(5)), List.of(), null);

        assertFails(ErrorCode.OUTCOME_UNKNOWN, "taken over", () -> stale.commit(append));
        assertThat(orders.reopen().state().table(TableType.REALTIME).segmentsInOrder())
                .containsExactly(first);
    }

    @Test
    void aStoreThatIsAheadOfZooKeeperIsRefused() throws IOException {
        Pointer old = orders.pointers.read("orders").orElseThrow();
        orders.append();
        orders.pointers.set("orders", old);
        assertFails(
                ErrorCode.DAMAGED_STORE,
                "has version 2 of orders-1, and ZooKeeper only 1",
                () -> orders.reopen().state());
    }

    @Test
    void aDamagedManifestIsPassedOverAndADamagedCommitIsNamed() throws IOException {
        for (int count = 0; count < 101; count++) {
            orders.append();
        }
        for (String copy : orders.store.list("orders-1/manifests")) {
            flipLastByte(copy);
        }
        assertThat(orders.reopen().state()).isEqualTo(orders.log.state());

        for (String file : orders.store.list("orders-1/log")) {
            if (file.contains("/000000000007")) {
                flipLastByte(file);
            }
        }
        assertFails(
                ErrorCode.DAMAGED_STORE,
                "000000000007.commit is damaged: its CRC is",
                () -> orders.reopen().state());
    }

    @Test
    void thoseWhoWaitedForALoadShareItsFailureAndTheNextTriesAgain() throws InterruptedException {
        TableLog log = orders.reopen();
        Set<WinnowException> failures = ConcurrentHashMap.newKeySet();
        List<Thread> readers = Stream.generate(
                        () -> new Thread(() -> failures.add(catchThrowableOfType(WinnowException.class, log::pin))))
                .limit(4)
                .toList();
        orders.pointers.fault = Fault.DOWN;
        // The first load waits for this lock, and the other readers for that load.
        synchronized (orders.pointers) {
            readers.forEach(Thread::start);
            while (!readers.stream().allMatch(TableLogTest::waitsInALoad)) {
                Thread.yield();
            }
        }
        for (Thread reader : readers) {
            reader.join();
        }
        assertThat(failures).singleElement().asString().contains("Cannot load orders");

        orders.pointers.fault = Fault.NONE;
        assertThat(log.state()).isEqualTo(orders.log.state());
    }

    @Test
    void commitsGoOnWhileAManifestIsWrittenAndStandIfItFails() throws IOException {
        List<Long> committedMeanwhile = new ArrayList<>();
        AtomicReference<TableLog> log = new AtomicReference<>();
        Decision nothing = (state, now) -> List.of(new Change.Sweep(0, List.of(), List.of(), List.of()));
        InvocationHandler failingManifests = (proxy, method, arguments) -> {
            if (!method.getName().equals("putAndReadBack")) {
                return method.invoke(orders.store, arguments);
            }
            committedMeanwhile.add(CompletableFuture.supplyAsync(() -> log.get().commit(nothing))
                    .get(1, TimeUnit.MINUTES)
                    .state()
                    .version());
            throw new IOException("the disk is full");
        };
        DeepStore store = (DeepStore)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {DeepStore.class}, failingManifests);
        log.set(new TableLog("orders", store, orders.pointers, orders.clock));

        for (long version = 2; version <= 100; version++) {
            assertThat(log.get().commit(nothing).state().version()).isEqualTo(version);
        }

        assertThat(committedMeanwhile).containsExactly(101L);
        assertThat(orders.reopen().state()).isEqualTo(log.get().state());
    }

    @Test
    void aLoadThatALaterLeaderOvertakesReportsNoDamage() {
        AtomicReference<Runnable> meanwhile = new AtomicReference<>(orders::append);
        InvocationHandler overtaken = (proxy, method, arguments) -> {
            meanwhile.getAndSet(() -> {}).run();
            return method.invoke(orders.store, arguments);
        };
        DeepStore store = (DeepStore)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {DeepStore.class}, overtaken);
        TableLog deposed = new TableLog("orders", store, orders.pointers, orders.clock);

        assertFails(ErrorCode.NOT_READY, "meanwhile", deposed::state);
        assertThat(deposed.state()).isEqualTo(orders.log.state());
    }

    private static boolean waitsInALoad(Thread reader) {
        return reader.getState() == Thread.State.BLOCKED
                && Stream.of(reader.getStackTrace())
                        .limit(1)
                        .anyMatch(frame -> Set.of("pin", "head", "read").contains(frame.getMethodName()));
    }

    private void flipLastByte(String key) throws IOException {
        byte[] bytes = orders.store.read(key);
        bytes[bytes.length - 1] ^= 1;
        Files.write(folder.resolve(key), bytes);
    }
}
