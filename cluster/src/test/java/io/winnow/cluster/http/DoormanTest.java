package io.winnow.cluster.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.access.AccessSettings;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.glassfish.grizzly.http.Method;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class DoormanTest {
    private static final Semaphore ARRIVED = new Semaphore(0);
    private static final Semaphore RELEASED = new Semaphore(0);

    private static HttpService http;

    @Path("/{any: .*}")
    public static final class Anything {
        @GET
        public String read() {
            return "read";
        }

        @POST
        public String write(@PathParam("any") String path) {
            if (path.equals("slow")) {
                ARRIVED.release();
                RELEASED.acquireUninterruptibly();
            }
            return "written";
        }
    }

    @BeforeAll
    static void start() throws IOException {
        http = HttpService.bind("127.0.0.1", 0, AccessSettings.OPEN);
        http.limitRequests(new Capacity(
                200 << 20,
                "the.limit",
                Duration.ofMillis(50),
                request -> request.getMethod() == Method.GET ? 10 : 60 << 20));
        http.serve(new Anything());
    }

    @AfterAll
    static void stop() {
        http.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST /tables | localhost:9000    |                                | 200
            POST /tables | [::1]:9000        |                                | 200
            POST /tables | 127.0.0.1:9000    | Origin: http://127.0.0.1:9000  | 200
            POST /tables | 127.0.0.1:9000    | Sec-Fetch-Site: same-origin    | 200
            GET /tables  | 127.0.0.1:9000    | Sec-Fetch-Site: none           | 200
            GET /help    | 127.0.0.1:9000    | Sec-Fetch-Site: cross-site     | 200
            POST /tables | 127.0.0.1:9000    | Origin: https://site.example   | 403
            POST /tables | 127.0.0.1:9000    | Origin: http://127.0.0.1:8080  | 403
            POST /tables | 127.0.0.1:9000    | Origin: null                   | 403
            POST /tables | 127.0.0.1:9000    | Sec-Fetch-Site: same-site      | 403
            GET /run     | 127.0.0.1:9000    | Sec-Fetch-Site: cross-site     | 403
            POST /tables | site.example:9000 | Sec-Fetch-Site: same-origin    | 403
            GET /tables  | 0.0.0.0:9000      |                                | 403
            GET /t;a=b   | localhost         |                                | 400
            GET /tables  | 127.0.0.1.example |                                | 403
            """)
    void anotherSitesPageIsRefused(String request, String host, String header, int status) throws IOException {
        assertThat(head(request, host, header)).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void aRequestWithNoRoomIsToldToComeBackWhileSmallOnesAndOtherRolesGetThrough() throws Exception {
        FutureTask<String> slow = new FutureTask<>(() -> head("POST /slow", "localhost", null));
        new Thread(slow).start();
        ARRIVED.acquire();

        assertThat(head("POST /rows", "localhost", null))
                .startsWith("HTTP/1.1 429")
                .contains("Retry-After: 1");
        assertThat(head("GET /tables", "localhost", null)).startsWith("HTTP/1.1 200");
        assertThat(head("POST /internal/feed", "localhost", null)).startsWith("HTTP/1.1 200");

        RELEASED.release();
        assertThat(slow.get()).startsWith("HTTP/1.1 200");
        Awaitility.await().until(() -> head("POST /rows", "localhost", null).startsWith("HTTP/1.1 200"));
    }

    @Test
    void aNameStaysOnePartOfAPath() {
        assertThat(Calls.path("segments", "a/b c?d#e%")).isEqualTo("/segments/a%2Fb%20c%3Fd%23e%25");
    }

    private static String head(String request, String host, String header) throws IOException {
        try (Socket socket = new Socket(http.url().getHost(), http.url().getPort())) {
            String text = "%s HTTP/1.1\r\nHost: %s\r\nContent-Length: 0\r\n%s\r\n"
                    .formatted(request, host, header == null ? "" : header + "\r\n");
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .collect(Collectors.joining("\n"));
        }
    }
}
