package io.winnow.system.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.winnow.system.support.Cli;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client against a stand-in for a controller, which fails at chosen moments. */
class BrokenConnectionTest {
    private HttpServer server;
    private Cli winnow;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", answering("{}"));
        server.start();
        winnow = new Cli(URI.create("http://127.0.0.1:" + server.getAddress().getPort()));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void rowsWhoseAnswerIsLostAreSentAgainUnderTheSameKey() {
        List<String> received = new CopyOnWriteArrayList<>();
        server.createContext("/tables/t/rows", exchange -> {
            received.add(requireNonNull(exchange.getRequestHeaders().getFirst("Idempotency-Key"))
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            if (received.size() == 1) {
                throw new IOException("Hung up");
            }
            answering("{\"version\": 3, \"rows\": 1}").handle(exchange);
        });

        assertThat(winnow.withInput("key\na\n")
                        .run("ingest t --format csv")
                        .ok()
                        .out())
                .contains("1 row, version 3");

        assertThat(received).hasSize(2).containsOnly(received.get(0));
        assertThat(received.get(0)).endsWith("key\na\n");
    }

    @Test
    void anExportThatIsBrokenOffFailsAndLeavesTheOldFile(@TempDir Path folder) throws IOException {
        server.createContext("/tables/t/rows", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{}\n".repeat(1_000_000).getBytes(UTF_8));
            throw new IOException("Hung up");
        });
        Path file = Files.writeString(folder.resolve("rows.jsonl"), "old");

        assertThat(winnow.run("export t --out", file).error(1)).contains("broken off");
        assertThat(winnow.run("export t").exitCode()).isOne();

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("rows.jsonl");
    }

    @Test
    void aWrongAddressSaysWhatToDo() {
        server.createContext("/tables", answering("<html></html>"));
        assertThat(winnow.run("tables list").error(1)).contains("not a Winnow controller's");

        server.stop(0);
        assertThat(winnow.run("tables list").error(1))
                .contains(winnow.controller().toString(), "bin/winnow start", "--controller");
        assertThat(new Cli(URI.create("ftp://127.0.0.1")).run("status").error(2))
                .contains("http://HOST:PORT");
    }

    private static HttpHandler answering(String body) {
        return exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        };
    }
}
