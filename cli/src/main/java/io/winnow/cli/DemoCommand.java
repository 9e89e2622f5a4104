package io.winnow.cli;

import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.demo.Demo;
import io.winnow.cli.demo.Example;
import io.winnow.cli.demo.Trickle;
import io.winnow.cli.text.Display;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Load and merge real flights in a temporary cluster.")
final class DemoCommand implements Callable<Integer> {
    private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(1);

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for the merges. Default: ${DEFAULT-VALUE}.")
    int timeoutSeconds = 180;

    @Option(
            names = "--keep",
            description = "Then leave it running for the console, with a trickle of writes, until Ctrl-C.")
    boolean keep;

    private volatile boolean stopping;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (timeoutSeconds < 1) {
            throw new WinnowException(ErrorCode.INVALID_PROPERTY, "--timeout takes a number of at least 1.");
        }
        Logs.warningsOnly();
        Display display = new Display(new PrintWriter(System.out, false, StandardCharsets.UTF_8), outputKind());
        try (TemporaryCluster cluster = new TemporaryCluster()) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(display, cluster), "stop"));
            display.say("Starting ZooKeeper, a controller, a server and a minion in a temporary folder.");
            URI url = cluster.start();
            WinnowClient client = new WinnowClient(url, REQUEST_TIMEOUT);
            Example flights = Example.flights();
            new Demo(flights, client, display, Clock.systemUTC()).run(Duration.ofSeconds(timeoutSeconds));
            if (keep) {
                Trickle trickle = new Trickle(flights, client);
                trickle.prepare();
                display.say(
                        "%nRows now arrive every two seconds, and are merged each minute. Ctrl-C stops and deletes it all.");
                display.say("The console is at %s/", url);
                trickle.run(display);
            }
        } catch (IOException | RuntimeException e) {
            // After Ctrl-C, a call fails only because the cluster has gone. The signal decides the exit code.
            if (!stopping) {
                throw e;
            }
        }
        display.say("%nThe temporary cluster is gone. With --keep it stays, for a look at the console.");
        display.say("Next: bin/winnow start, or docs/tutorial.md");
        return 0;
    }

    private void stop(Display display, TemporaryCluster cluster) {
        stopping = true;
        display.close();
        cluster.close();
    }

    private static Display.Kind outputKind() {
        return Ansi.AUTO.enabled() && !"dumb".equals(System.getenv("TERM")) ? Display.Kind.TERMINAL : Display.Kind.PIPE;
    }
}
