package io.winnow.cli;

import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.run.Mode;
import io.winnow.cluster.Parts;
import io.winnow.cluster.access.Login;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The roles that a one-shot run brings along. They stop in order when it ends, or when the process is told to. */
final class RunRoles implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunRoles.class);
    private static final Duration DROP_TIMEOUT = Duration.ofSeconds(5);

    private final Parts parts = new Parts();
    private final Thread onSignal = new Thread(this::stop, "stop");
    private volatile boolean signalled;

    RunRoles() {
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    /** A mistyped folder must not become an empty cluster, on which every run succeeds. */
    LocalCluster startCluster(Path dataDir, PropertiesFile properties, Mode mode) throws IOException {
        if (!Files.isDirectory(dataDir.resolve("zookeeper"))) {
            throw new WinnowException(
                    ErrorCode.INVALID_PROPERTY, dataDir + " is not a data folder of bin/winnow start.");
        }
        Logs.warningsOnly();
        Map<String, String> given = new HashMap<>(properties.read(LocalCluster.HONOURED));
        given.put(ControllerSettings.PORT.key(), "0");
        given.put(ControllerSettings.TRIGGERS_ENABLED.key(), "false");
        // Every run is a start, and would otherwise try the dead letters again.
        given.putIfAbsent(ControllerSettings.REPLAY_DEAD_LETTERS.key(), "false");
        LocalCluster cluster = parts.add(LocalCluster.start(dataDir, given, 1, mode == Mode.SCHEDULE ? 0 : 1));
        parts.onClose(Logs::silenceLibraries);
        return cluster;
    }

    void startMinion(URI controller, PropertiesFile properties, Clock clock) throws IOException {
        Map<String, String> given = properties.read(PluginSetup.withFolder(MinionSettings.DECLARED));
        MinionSettings settings = MinionSettings.parse(given);
        Minion minion = Minion.start(settings, PluginSetup.load(given), clock);
        parts.onClose(() -> {
            minion.close();
            // A minion with a chosen id is the same instance on the next run, and must keep its tags.
            if (settings.instanceId() == null) {
                drop(controller, settings.access().login(), minion.instanceId());
            }
        });
    }

    private static void drop(URI controller, Login login, String instanceId) {
        try {
            new WinnowClient(controller, login, DROP_TIMEOUT).dropInstance(instanceId);
        } catch (WinnowException e) {
            LOG.warn("The stopped minion {} may still be registered: {}", instanceId, e.getMessage());
        }
    }

    private void stop() {
        signalled = true;
        Logs.silenceLibraries();
        parts.close();
    }

    @Override
    public void close() {
        parts.close();
        if (!signalled) {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        }
    }
}
