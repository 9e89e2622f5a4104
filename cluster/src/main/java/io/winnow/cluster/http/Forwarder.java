package io.winnow.cluster.http;

import io.winnow.cluster.Patience;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.glassfish.grizzly.http.server.Request;
import org.glassfish.grizzly.http.server.Response;

/** Lets any controller serve the API: a standby passes each request to the leader, at most once. */
public final class Forwarder {
    /** These describe the process that is asked. */
    private static final Pattern LOCAL_PATHS = Pattern.compile("/(health|metrics|help)(/.*)?");

    private static final Duration ELECTION_WAIT = Duration.ofSeconds(5);
    private static final Duration HEALTH_WAIT = Duration.ofSeconds(3);

    private final HttpTransport transport;
    private final BooleanSupplier leads;
    private final Supplier<Leader> leader;

    /** @param leader another controller that leads; throws {@code NOT_READY} if there is none */
    public Forwarder(HttpTransport transport, BooleanSupplier leads, Supplier<Leader> leader) {
        this.transport = transport;
        this.leads = leads;
        this.leader = leader;
    }

    /** Throws unless another controller leads, and says that it is healthy. */
    public void checkLeader() {
        HttpRequest.Builder probe = HttpRequest.newBuilder(
                        Calls.uri(leader.get().url(), "/health"))
                .header(ForwardedRequests.CLIENT_HEADER, "standby");
        new Calls(transport, HEALTH_WAIT).send(probe);
    }

    /**
     * Returns false if this controller is to answer the request itself.
     *
     * @throws WinnowException for the client, if the leader's answer cannot be given whole
     */
    boolean forward(Request request, Response response) {
        if (ForwardedRequests.isForwarded(request)) {
            if (!leads.getAsBoolean()) {
                throw new WinnowException(ErrorCode.NOT_READY, "The controllers are changing their leader. Try again.");
            }
            ForwardedRequests.restore(request);
            return false;
        }
        if (leads.getAsBoolean()
                || Doorman.asksForConsoleFile(request)
                || LOCAL_PATHS.matcher(request.getRequestURI()).matches()) {
            return false;
        }
        try {
            return new Patience(ELECTION_WAIT).get(() -> !leads.getAsBoolean() && relay(request, response));
        } catch (LostAnswer lost) {
            throw lost.forClient;
        }
    }

    private boolean relay(Request request, Response response) {
        URI url = leader.get().url();
        TakeoverWatch byAnother = new TakeoverWatch(leader, url);
        // If this controller is the one that takes over, there is no other leader for the watch to find.
        Relay relay = new Relay(
                transport.client(), request, response, () -> leads.getAsBoolean() || byAnother.getAsBoolean());
        try {
            relay.run(url);
            return true;
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new WinnowException(
                    ErrorCode.NOT_READY,
                    "The leading controller, %s, cannot be reached. Try again: another takes over when its ZooKeeper session ends."
                            .formatted(url.getAuthority()),
                    e);
        } catch (IOException e) {
            String what = "The leading controller, %s, gave no whole answer (%s)."
                    .formatted(url.getAuthority(), e.getMessage());
            throw new LostAnswer(
                    relay.isRead()
                            ? new WinnowException(ErrorCode.NOT_READY, what + " Try again.", e)
                            : new WinnowException(
                                    ErrorCode.OUTCOME_UNKNOWN,
                                    what
                                            + " The request may or may not have taken effect. Send it again; for rows, with the same Idempotency-Key.",
                                    e));
        }
    }

    /** Carries a failure past the retries: a request that may have arrived is only the client's to repeat. */
    private static final class LostAnswer extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final WinnowException forClient;

        LostAnswer(WinnowException forClient) {
            super(forClient);
            this.forClient = forClient;
        }
    }
}
