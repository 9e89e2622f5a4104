package io.winnow.table.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.commit.Change;
import io.winnow.table.commit.Decision;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.state.LogState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import io.winnow.table.store.LocalStore;
import io.winnow.table.store.Twins;
import io.winnow.table.testing.MemoryPointers;
import io.winnow.table.testing.Orders;
import io.winnow.table.testing.SettableClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecondCopiesTest {
    private static final String LOG = "orders-0123456789ab";
    private static final Decision NOTHING =
            (state, now) -> List.of(new Change.Sweep(0, List.of(), List.of(), List.of()));

    @TempDir
    Path folder;

    private final MemoryPointers pointers = new MemoryPointers();
    private DeepStore store;
    private TableLog log;

    @BeforeEach
    void commitThrice() throws IOException {
        store = new LocalStore(folder);
        pointers.set("orders", new Pointer(LOG, 0, null));
        log = open(pointers);
        for (int count = 0; count < 3; count++) {
            log.commit(NOTHING);
        }
    }

    @Test
    void anyOneFileMayBeDamagedOrMissingAndIsRepaired() throws IOException {
        log.writeManifest();
        log.commit(NOTHING);
        log.commit(NOTHING);
        List<String> files = Stream.concat(store.list(LOG + "/log").stream(), store.list(LOG + "/manifests").stream())
                .toList();
        assertThat(files).hasSize(12);

        for (String file : files) {
            byte[] sound = store.read(file);
            for (boolean missing : List.of(false, true)) {
                if (missing) {
                    store.delete(file);
                } else {
                    spoil(file);
                }
                assertThat(open(pointers).state()).isEqualTo(log.state());
                Findings findings = new Findings();
                new LogRepair(store, findings).run(pointers.read("orders").orElseThrow());
                assertThat(findings.problems()).isEmpty();
                assertThat(store.read(file)).isEqualTo(sound);
            }
        }
    }

    @Test
    void aProposalThatLostIsNeverTakenForTheCopy() throws IOException {
        pointers.fault = MemoryPointers.Fault.FENCED;
        assertThatThrownBy(() -> log.commit(NOTHING)).isInstanceOf(WinnowException.class);
        pointers.fault = MemoryPointers.Fault.NONE;
        log.commit(NOTHING);
        String won = pointers.read("orders").orElseThrow().proposal();
        spoil(LOG + "/log/000000000004.commit");

        assertThat(open(pointers).state()).isEqualTo(log.state());
        assertThat(recover(new MemoryPointers()).to())
                .as("with no pointer to tell the two apart")
                .isNull();

        log.commit(NOTHING);
        assertThat(open(pointers).state()).isEqualTo(log.state());
        spoil(won);
        Orders.assertFails(
                ErrorCode.DAMAGED_STORE,
                "000000000004.commit is damaged",
                () -> open(pointers).state());
    }

    @Test
    void aNewerManifestIsRefusedAndNotPassedOver() throws IOException {
        Twins.put(
                store,
                new Layout(LOG).manifest(3),
                StoredFormat.gzipped("manifest", 2, LogState.class).encode(log.state()));

        Orders.assertFails(
                ErrorCode.NEWER_FORMAT,
                "has manifest format 2",
                () -> open(pointers).state());
    }

    @Test
    void recoveryFindsTheLastAcknowledgedCommit() throws IOException {
        LogState acknowledged = log.state();
        pointers.fault = MemoryPointers.Fault.REPLY_LOST;
        assertThatThrownBy(() -> log.commit(NOTHING)).isInstanceOf(WinnowException.class);
        pointers.fault = MemoryPointers.Fault.NONE;
        spoil(LOG + "/log/000000000003.commit");
        MemoryPointers empty = new MemoryPointers();

        recover(empty);

        assertThat(open(empty).state()).isEqualTo(acknowledged);
        assertThat(recover(pointers).account()).startsWith("ZooKeeper has it already");
        assertThat(open(pointers).state().version()).isEqualTo(4);
    }

    @Test
    void recoveryMovesAPointerOnButBackOnlyWhenTold() throws IOException {
        Pointer third = pointers.read("orders").orElseThrow();
        log.commit(NOTHING);
        Pointer fourth = pointers.read("orders").orElseThrow();
        pointers.set("orders", third);
        assertThat(recover(pointers).to()).isEqualTo(fourth);

        store.delete(fourth.proposal());
        store.delete(LOG + "/log/000000000004.commit");
        assertThat(recover(pointers).account()).contains("only 3", "--choose " + LOG);
        assertThat(pointers.read("orders")).contains(fourth);
        assertThat(recover(pointers, LOG).to()).isEqualTo(third);
    }

    @Test
    void recoveryDoesNotGuessBetweenTwoFoldersOrPastAGap() throws IOException {
        store.put("orders-ffffffffffff/log/stray", new byte[1]);
        assertThat(recover(new MemoryPointers()).account()).contains(LOG, "orders-ffffffffffff", "--choose");
        assertThat(recover(new MemoryPointers(), LOG).to().version()).isEqualTo(3);

        for (String file : store.list(LOG + "/log")) {
            if (Layout.versionOf(file).orElseThrow() == 2) {
                store.delete(file);
            }
        }
        assertThat(recover(new MemoryPointers(), LOG).account()).contains("000000000002.commit is missing");
    }

    @Test
    void recoveryRefusesALogThatIsOlderThanItsSegments() throws IOException {
        store.put(new Layout(LOG).segment(9, "later"), new byte[1]);

        assertThat(recover(new MemoryPointers()).account()).contains("ends at version 3", "show version 9");
        assertThat(recover(new MemoryPointers(), LOG).to().version()).isEqualTo(3);
    }

    private Recovery.Step recover(MemoryPointers into, String... chosen) throws IOException {
        Recovery recovery = new Recovery(store, into, Set.of(chosen));
        Recovery.Step step = recovery.plan().get(0);
        recovery.apply(step);
        return step;
    }

    private TableLog open(Pointers with) {
        return new TableLog("orders", store, with, new SettableClock());
    }

    private void spoil(String key) throws IOException {
        byte[] bytes = store.read(key);
        bytes[bytes.length - 1] ^= 1;
        Files.write(folder.resolve(key), bytes);
    }
}
