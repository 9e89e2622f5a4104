package io.winnow.cluster.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.access.AccessSettings;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class BodyLimitTest {
    private static final int LIMIT = 100_000;
    private static HttpService http;

    @Path("/{any: .*}")
    public static final class Counter {
        @POST
        public String count(InputStream body) throws IOException {
            return "read " + body.readAllBytes().length;
        }
    }

    @BeforeAll
    static void start() throws IOException {
        http = HttpService.bind("127.0.0.1", 0, AccessSettings.OPEN);
        http.limitBodies(new BodyLimit(LIMIT, "max.size"));
        http.serve(new Counter());
    }

    @AfterAll
    static void stop() {
        http.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void takesABodyUpToTheLimitAndAnswersALargerOne(boolean chunked) throws Exception {
        assertThat(post("/rows", LIMIT, chunked)).isEqualTo("read " + LIMIT);
        assertThat(post("/internal/files", LIMIT + 1, chunked)).isEqualTo("read " + (LIMIT + 1));
        assertThat(post("/rows", LIMIT + 1, chunked)).contains("TOO_LARGE", "100,000 bytes", "raise max.size");
        assertThat(post("/rows", 100 * LIMIT, chunked)).contains("TOO_LARGE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Expect: 100-continue\r\n"})
    void refusesWhatIsAnnouncedBeforeItIsSent(String header) throws IOException {
        assertThat(statusLine("POST /rows HTTP/1.1\r\nContent-Length: 99000000000\r\n" + header))
                .startsWith("HTTP/1.1 413");
    }

    @Test
    void refusesAQueryThatIsNotEscaped() throws IOException {
        assertThat(statusLine("POST /rows?delimiter=| HTTP/1.1\r\nContent-Length: 0\r\n"))
                .startsWith("HTTP/1.1 400");
    }

    private static String statusLine(String head) throws IOException {
        try (Socket socket = new Socket(http.url().getHost(), http.url().getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write((head + "Host: localhost\r\n\r\n").getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }

    private static String post(String path, int bytes, boolean chunked) throws IOException, InterruptedException {
        BodyPublisher body = chunked
                ? BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[bytes]))
                : BodyPublishers.ofByteArray(new byte[bytes]);
        HttpRequest request = HttpRequest.newBuilder(http.url().resolve(path))
                .version(HttpClient.Version.HTTP_1_1)
                .POST(body)
                .build();
        return HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).body();
    }
}
