package io.winnow.cluster.http;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandler;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Carries one request to another role, and its answer back. */
public interface Transport {
    @SuppressWarnings("ArrayRecordComponent")
    record Reply(int status, byte[] body) {}

    /**
     * @param abandoned is asked now and then while there is no answer
     * @throws IOException with the reason, if no whole answer comes
     */
    Reply send(HttpRequest.Builder request, BodyHandler<byte[]> handler, Duration limit, BooleanSupplier abandoned)
            throws IOException;
}
