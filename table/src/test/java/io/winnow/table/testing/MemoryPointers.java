package io.winnow.table.testing;

import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pointers in a map, which can be made to fail before or after a write takes effect. */
public final class MemoryPointers implements Pointers {
    public enum Fault {
        NONE,
        DOWN,
        REPLY_LOST,
        FENCED
    }

    private final Map<String, Pointer> pointers = new HashMap<>();
    public volatile Fault fault = Fault.NONE;

    public synchronized void set(String name, Pointer pointer) {
        pointers.put(name, pointer);
    }

    @Override
    public synchronized List<String> names() {
        return List.copyOf(pointers.keySet());
    }

    @Override
    public synchronized Optional<Pointer> read(String name) throws IOException {
        if (fault == Fault.DOWN) {
            throw new IOException("down");
        }
        return Optional.ofNullable(pointers.get(name));
    }

    @Override
    public synchronized boolean compareAndSet(String name, Pointer expected, Pointer next) throws IOException {
        if (!read(name).equals(Optional.ofNullable(expected)) || fault == Fault.FENCED) {
            return false;
        }
        pointers.put(name, next);
        if (fault == Fault.REPLY_LOST) {
            throw new IOException("reply lost");
        }
        return true;
    }
}
