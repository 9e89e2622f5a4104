package io.winnow.cli;

import io.winnow.controller.ControllerSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "start", description = "Run every role and a ZooKeeper in one process, on loopback.")
final class StartCommand implements Callable<Integer> {
    private static final int MAX_PER_ROLE = 16;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Where all data is kept. Default: ${DEFAULT-VALUE}.")
    Path dataDir = Path.of("winnow-data");

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The API's port; 0 picks a free one. Default: controller.port, or 9000.")
    @Nullable
    Integer port;

    @Option(names = "--servers", paramLabel = "N", description = "How many servers to run. Default: ${DEFAULT-VALUE}.")
    int servers = 1;

    @Option(names = "--minions", paramLabel = "N", description = "How many minions to run. Default: ${DEFAULT-VALUE}.")
    int minions = 1;

    @Mixin
    PropertiesFile properties = new PropertiesFile();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Math.min(servers, minions) < 0 || Math.max(servers, minions) > MAX_PER_ROLE) {
            throw new WinnowException(
                    ErrorCode.INVALID_PROPERTY,
                    "--servers and --minions take a number from 0 to " + MAX_PER_ROLE + ".");
        }
        Map<String, String> given = new HashMap<>(properties.read(LocalCluster.HONOURED));
        if (port != null) {
            given.put(ControllerSettings.PORT.key(), port.toString());
        }
        return Foreground.run(() -> {
            LocalCluster cluster = LocalCluster.start(dataDir, given, servers, minions);
            return new Foreground.Running(
                    cluster::close,
                    "Winnow is ready at " + cluster.url() + ", with its data in " + dataDir.toAbsolutePath());
        });
    }
}
