package io.winnow.controller;

import io.winnow.cluster.OwnedFolder;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.http.BodyLimit;
import io.winnow.cluster.http.Capacity;
import io.winnow.cluster.http.HttpService;
import io.winnow.controller.api.RequestSizes;
import io.winnow.controller.task.TimeLimitedPlugin;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** A running controller. */
public final class Controller implements AutoCloseable {
    private static final Duration WAIT_FOR_ROOM = Duration.ofSeconds(5);

    private final URI url;
    private final Parts parts;

    private Controller(URI url, Parts parts) {
        this.url = url;
        this.parts = parts;
    }

    private interface StoreOpener {
        DeepStore open(Parts parts, Path scratch) throws IOException;
    }

    /** @param clock its zone is the one in which schedules are read */
    public static Controller start(ControllerSettings settings, Plugins plugins, Clock clock) throws IOException {
        return assemble(
                settings, plugins, (parts, scratch) -> settings.dataDir().open(parts, settings.s3(), scratch), clock);
    }

    /** On this store, whichever the settings name. */
    public static Controller start(ControllerSettings settings, Plugins plugins, DeepStore store, Clock clock)
            throws IOException {
        return assemble(settings, plugins, (parts, scratch) -> store, clock);
    }

    private static Controller assemble(ControllerSettings settings, Plugins plugins, StoreOpener opener, Clock clock)
            throws IOException {
        return Parts.start(parts -> {
            Path scratch = parts.add(OwnedFolder.claim(settings.tempDir(), ControllerSettings.TEMP_DIR.key()))
                    .emptied("scratch");
            DeepStore store = opener.open(parts, scratch);
            HttpService http = parts.add(HttpService.bind(settings.bindAddress(), settings.port(), settings.access()));
            URI url = http.urlAt(settings.host());
            Services services =
                    Services.start(parts, settings, url, TimeLimitedPlugin.all(plugins), store, scratch, clock);
            http.forwardWith(services.leadership().forwarder());
            http.limitBodies(new BodyLimit(settings.maxBodyBytes(), ControllerSettings.MAX_BODY_SIZE.key()));
            http.limitRequests(new Capacity(
                    settings.requestMemoryBytes(),
                    ControllerSettings.REQUEST_MEMORY.key(),
                    WAIT_FOR_ROOM,
                    RequestSizes::of));
            http.serve(Routes.of(services, scratch));
            return new Controller(url, parts);
        });
    }

    public URI url() {
        return url;
    }

    @Override
    public void close() {
        parts.close();
    }
}
