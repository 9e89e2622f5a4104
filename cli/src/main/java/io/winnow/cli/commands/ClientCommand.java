package io.winnow.cli.commands;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.cluster.access.Credential;
import io.winnow.cluster.access.Login;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that talks to a controller. */
public abstract class ClientCommand implements Callable<Integer> {
    protected static final int OK = 0;
    protected static final int FAILED = 1;

    private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(1);
    private static final int MAX_PORT = 65_535;

    @Option(
            names = "--controller",
            paramLabel = "URL",
            defaultValue = "${env:WINNOW_CONTROLLER:-http://127.0.0.1:9000}",
            description = "The controller. Default: the variable WINNOW_CONTROLLER, or http://127.0.0.1:9000.")
    String controller = "";

    @Option(
            names = "--credentials",
            paramLabel = "SECRET",
            description =
                    "A token, or a user, a colon and a password. Default: the variable WINNOW_CREDENTIALS, which other users cannot see.")
    @Nullable
    String credentials;

    @Option(
            names = "--ca-certs",
            paramLabel = "FILE",
            defaultValue = "${env:WINNOW_CA_CERTS}",
            description = "The certificates to trust, in PEM. Default: the variable WINNOW_CA_CERTS, or the JVM's.")
    @Nullable
    Path caCerts;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        return callAt(address());
    }

    /** Returns the exit code. */
    protected abstract int run(WinnowClient client, Output output) throws IOException, InterruptedException;

    protected final int callAt(URI address) throws IOException, InterruptedException {
        // As an option's default, a $$ in the variable would become $.
        String given = requireNonNullElse(credentials, System.getenv().getOrDefault("WINNOW_CREDENTIALS", ""));
        Credential credential = given.isEmpty() ? null : Credential.parse(given, "--credentials");
        return callAt(address, new Login(credential, caCerts));
    }

    protected final int callAt(URI address, Login login) throws IOException, InterruptedException {
        return run(new WinnowClient(address, login, REQUEST_TIMEOUT), new Output(surroundings(), json));
    }

    protected final Surroundings surroundings() {
        return ((Surroundings.Source) requireNonNull(spec).root().userObject()).surroundings();
    }

    /** Whether the option is on the command line, and not only in the environment. */
    protected final boolean isGiven(String option) {
        return requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
    }

    protected static WinnowException badUsage(String message) {
        return new WinnowException(ErrorCode.INVALID_REQUEST, Text.safe(message));
    }

    protected final URI address() {
        String advice = "\"" + controller + "\" is not a controller's address. Write it as http://HOST:PORT.";
        try {
            URI address = new URI(controller.contains("://") ? controller : "http://" + controller);
            if (!Set.of("http", "https").contains(String.valueOf(address.getScheme()))
                    || address.getHost() == null
                    || address.getPort() > MAX_PORT
                    || address.getRawQuery() != null
                    || address.getRawFragment() != null) {
                throw badUsage(advice);
            }
            return address;
        } catch (URISyntaxException e) {
            throw badUsage(advice);
        }
    }
}
