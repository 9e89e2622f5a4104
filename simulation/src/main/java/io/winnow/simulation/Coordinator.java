package io.winnow.simulation;

import io.winnow.cluster.zk.Fence;
import io.winnow.cluster.zk.SharedValues;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What ZooKeeper holds for Winnow: the pointer of the one log, and the term that fences off earlier leaders. */
final class Coordinator {
    @Nullable
    Pointer pointer = new Pointer(Scenario.LOG_ID, 0, null);

    int term;
    Consumer<Pointer> onMoved = moved -> {};

    private final World world;

    Coordinator(World world) {
        this.world = world;
    }

    Term beginTerm(Actor leader) {
        return new Term(leader, ++term);
    }

    final class Term implements Pointers, SharedValues, Fence {
        private final Actor actor;
        final int number;

        private Term(Actor actor, int number) {
            this.actor = actor;
            this.number = number;
        }

        boolean isCurrent() {
            return number == term;
        }

        @Override
        public List<String> names() {
            return pointer == null ? List.of() : List.of(Scenario.NAME);
        }

        @Override
        public Optional<Pointer> read(String name) throws IOException {
            world.point(actor, "before reading the pointer", true);
            Optional<Pointer> found = Optional.ofNullable(pointer);
            world.point(actor, "after reading the pointer", true);
            return found;
        }

        @Override
        public boolean compareAndSet(String name, @Nullable Pointer expected, Pointer next) throws IOException {
            world.point(actor, "before moving the pointer", true);
            boolean wins = isCurrent() && Objects.equals(pointer, expected);
            if (wins) {
                pointer = next;
                onMoved.accept(next);
            } else {
                world.count("fenced commit");
            }
            world.point(actor, "after moving the pointer", true);
            return wins;
        }

        /** No history sets a cluster config. */
        @Override
        public <T> Optional<T> read(StoredFormat<T> format) {
            return Optional.empty();
        }

        @Override
        public <T> void write(StoredFormat<T> format, T value) {
            throw new UnsupportedOperationException();
        }

        /** Passes only while the term lasts. The caller then makes its own change. */
        @Override
        public boolean write(List<Fence.Write> writes) {
            try {
                world.point(actor, "before writing to Helix", false);
            } catch (IOException e) {
                throw new WinnowException(ErrorCode.OUTCOME_UNKNOWN, "ZooKeeper does not answer.", e);
            }
            if (!isCurrent()) {
                throw new WinnowException(ErrorCode.OUTCOME_UNKNOWN, "Another controller has taken over.");
            }
            return true;
        }
    }
}
