package io.winnow.system.support;

import io.winnow.cluster.Plugins;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;

/** One controller of a {@link TestCluster}. Each start takes a new port. */
public final class TestController implements AutoCloseable {
    private final Map<String, String> properties;
    private final Plugins plugins;
    private final DeepStore store;
    private final Clock clock;
    private Map<String, String> overrides = Map.of();
    private Controller running;

    TestController(Map<String, String> properties, Plugins plugins, DeepStore store, Clock clock) {
        this.properties = properties;
        this.plugins = plugins;
        this.store = store;
        this.clock = clock;
    }

    public Api api() {
        return new Api(running.url());
    }

    /** Returns once it leads, or forwards to a leader. The overrides last until the test ends. */
    public void restart(Map<String, String> changedProperties) throws IOException {
        close();
        overrides = changedProperties;
        Map<String, String> all = new HashMap<>(properties);
        all.putAll(overrides);
        running = Controller.start(ControllerSettings.parse(all), plugins, store, clock);
        api().awaitHealthy();
    }

    void restore() throws IOException {
        if (running == null || !overrides.isEmpty()) {
            restart(Map.of());
        }
    }

    @Override
    public void close() {
        if (running != null) {
            running.close();
            running = null;
        }
    }
}
