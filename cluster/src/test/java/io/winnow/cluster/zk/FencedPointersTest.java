package io.winnow.cluster.zk;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.ClusterAddress;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FencedPointersTest {
    private static final URI FIRST = URI.create("http://127.0.0.1:1");
    private static final URI SECOND = URI.create("http://127.0.0.1:2");
    private static final Pointer EMPTY = new Pointer("orders-1", 0, null);
    private static final Pointer NEXT = new Pointer("orders-1", 1, "proposal");

    @TempDir
    static Path folder;

    static ZooKeeperNode zooKeeper;

    @BeforeAll
    static void start() throws IOException {
        zooKeeper = ZooKeeperNode.start(new ZooKeeperSettings("127.0.0.1", 0, folder));
    }

    @AfterAll
    static void stop() {
        zooKeeper.close();
    }

    @Test
    void aPointerMovesOnlyFromTheExpectedValue() throws IOException {
        try (Coordination coordination = connect("expected")) {
            Pointers pointers = coordination.beginTerm(FIRST);
            assertThat(pointers.compareAndSet("orders", EMPTY, NEXT)).isFalse();
            assertThat(pointers.compareAndSet("orders", null, EMPTY)).isTrue();
            assertThat(pointers.compareAndSet("orders", null, NEXT)).isFalse();
            assertThat(pointers.compareAndSet("orders", EMPTY, NEXT)).isTrue();
            assertThat(pointers.read("orders")).contains(NEXT);
            assertThat(pointers.names()).containsExactly("orders");
        }
    }

    @Test
    void aNewTermFencesTheOldLeaderOff() throws IOException {
        try (Coordination one = connect("fenced");
                Coordination other = connect("fenced")) {
            FencedPointers deposed = one.beginTerm(FIRST);
            deposed.compareAndSet("orders", null, EMPTY);
            FencedPointers leading = other.beginTerm(SECOND);

            assertThat(deposed.isCurrentTerm()).isFalse();
            assertThat(deposed.compareAndSet("orders", EMPTY, NEXT)).isFalse();
            assertThat(deposed.compareAndSet("users", null, EMPTY)).isFalse();
            assertThat(one.leader()).isEqualTo(SECOND);
            assertThat(leading.compareAndSet("orders", EMPTY, NEXT)).isTrue();
        }
    }

    private static Coordination connect(String cluster) {
        return Coordination.connect(new ClusterAddress(zooKeeper.connectString(), cluster), null);
    }
}
