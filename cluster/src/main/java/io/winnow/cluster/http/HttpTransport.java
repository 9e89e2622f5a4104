package io.winnow.cluster.http;

import io.winnow.cluster.Loop;
import io.winnow.cluster.access.Login;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** HTTP or HTTPS, with a role's credentials. */
public final class HttpTransport implements Transport {
    private static final int BUFFER_BYTES = 256 << 10;

    /** {@code sendAsync} ends each call on the common pool, which with two cores or fewer is a new thread each time. */
    private static final ExecutorService SENDERS = Executors.newCachedThreadPool(Loop.threads("call"));

    private static final HttpTransport ANONYMOUS = new HttpTransport(Login.NONE);

    private final Login login;
    private final HttpClient client;

    private HttpTransport(Login login) {
        // Reading 16 KB at a time, the JDK's client takes thrice as long over a download. It has no setting for that
        // but a property, which it reads once in a process.
        System.getProperties().putIfAbsent("jdk.httpclient.bufsize", Integer.toString(BUFFER_BYTES));
        this.login = login;
        this.client = login.client().connectTimeout(Duration.ofSeconds(5)).build();
    }

    public static HttpTransport of(Login login) {
        return login.equals(Login.NONE) ? ANONYMOUS : new HttpTransport(login);
    }

    /** It adds no credentials, so a forwarded request has only its sender's rights. */
    HttpClient client() {
        return client;
    }

    @Override
    public Reply send(
            HttpRequest.Builder builder, BodyHandler<byte[]> handler, Duration limit, BooleanSupplier abandoned)
            throws IOException {
        HttpRequest request = login.sign(builder).build();
        Future<HttpResponse<byte[]>> pending = SENDERS.submit(() -> client.send(request, handler));
        try {
            HttpResponse<byte[]> response = await(pending, limit, abandoned);
            return new Reply(response.statusCode(), response.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } catch (ExecutionException e) {
            throw new IOException(String.valueOf(e.getCause()), e);
        } finally {
            pending.cancel(true);
        }
    }

    private static <T> T await(Future<T> pending, Duration limit, BooleanSupplier abandoned)
            throws InterruptedException, ExecutionException, IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (true) {
            try {
                return pending.get(
                        Math.min(deadline - System.nanoTime(), TakeoverWatch.PAUSE.toNanos()), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                if (System.nanoTime() - deadline >= 0) {
                    throw new IOException("waited " + limit.toSeconds() + " s", e);
                }
                if (abandoned.getAsBoolean()) {
                    throw new IOException(TakeoverWatch.REPLACED, e);
                }
            }
        }
    }
}
