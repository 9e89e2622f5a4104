package io.winnow.system.support;

import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** A real deep store whose calls a test can watch, hold or spoil. Hooks last until the test ends. */
public final class HookedStore implements DeepStore {
    public enum Moment {
        BEFORE_PUT,
        AFTER_PUT,
        BEFORE_OPEN,
        BEFORE_LOCAL_READ,
        BEFORE_LIST,
        AFTER_DELETE
    }

    @FunctionalInterface
    public interface Action {
        void run(String key) throws IOException;
    }

    private record Hook(Moment moment, String keyPart, Action action) {}

    private final DeepStore real;
    private final List<Hook> hooks = new CopyOnWriteArrayList<>();
    private final List<Gate> gates = new CopyOnWriteArrayList<>();

    HookedStore(DeepStore real) {
        this.real = real;
    }

    /** Runs the action for every key that contains the part. */
    public void on(Moment moment, String keyPart, Action action) {
        hooks.add(new Hook(moment, keyPart, action));
    }

    /** The matching keys from now on, as a live list. */
    public List<String> watch(Moment moment, String keyPart) {
        List<String> keys = new CopyOnWriteArrayList<>();
        on(moment, keyPart, keys::add);
        return keys;
    }

    /** Holds every matching call until the gate opens. */
    public Gate hold(Moment moment, String keyPart) {
        Gate gate = gate();
        on(moment, keyPart, key -> gate.pass());
        return gate;
    }

    /** Holds the next matching call, and no other. */
    public Gate holdFirst(Moment moment, String keyPart) {
        Gate gate = gate();
        AtomicBoolean taken = new AtomicBoolean();
        on(moment, keyPart, key -> {
            if (!taken.getAndSet(true)) {
                gate.pass();
            }
        });
        return gate;
    }

    /** A gate that opens when the test ends, at the latest. */
    public Gate gate() {
        Gate gate = new Gate();
        gates.add(gate);
        return gate;
    }

    public void removeHooks() {
        hooks.clear();
        gates.forEach(Gate::open);
        gates.clear();
    }

    @Override
    public void put(String key, InputStream content) throws IOException {
        reach(Moment.BEFORE_PUT, key);
        real.put(key, content);
        reach(Moment.AFTER_PUT, key);
    }

    @Override
    public boolean putIfAbsent(String key, byte[] content) throws IOException {
        reach(Moment.BEFORE_PUT, key);
        boolean written = real.putIfAbsent(key, content);
        reach(Moment.AFTER_PUT, key);
        return written;
    }

    @Override
    public InputStream open(String key) throws IOException {
        reach(Moment.BEFORE_OPEN, key);
        return real.open(key);
    }

    @Override
    public List<String> list(String folder) throws IOException {
        reach(Moment.BEFORE_LIST, folder);
        return real.list(folder);
    }

    @Override
    public List<String> folders() throws IOException {
        return real.folders();
    }

    @Override
    public void delete(String key) throws IOException {
        real.delete(key);
        reach(Moment.AFTER_DELETE, key);
    }

    @Override
    public URI uri(String key) {
        return real.uri(key);
    }

    @Override
    public LocalFile localFile(String key) throws IOException {
        reach(Moment.BEFORE_LOCAL_READ, key);
        return real.localFile(key);
    }

    @Override
    public long crc(String key) throws IOException {
        reach(Moment.BEFORE_LOCAL_READ, key);
        return real.crc(key);
    }

    private void reach(Moment moment, String key) throws IOException {
        for (Hook hook : hooks) {
            if (hook.moment() == moment && key.contains(hook.keyPart())) {
                hook.action().run(key);
            }
        }
    }
}
