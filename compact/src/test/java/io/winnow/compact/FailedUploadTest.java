package io.winnow.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.winnow.s3.S3Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** OUT is on a stand-in for S3 that denies some requests. */
class FailedUploadTest extends Workbench {
    private final Set<String> stored = ConcurrentHashMap.newKeySet();

    @Test
    void whatWentUpIsTakenBack() {
        assertThatThrownBy(() -> compactDenying("PUT .*/p=9/.*"))
                .hasMessageContaining("Cannot write s3://lake/out/p=9/part-00000.parquet: access is denied");
        assertThat(stored).isEmpty();
    }

    @Test
    void theMarkerStaysWithWhatCannotBeTakenBack() {
        assertThatThrownBy(() -> compactDenying("PUT .*/p=9/.*|DELETE .*parquet"))
                .hasMessageContaining("Remove s3://lake/out, and run again");
        assertThat(stored).contains("/lake/out/_INCOMPLETE", "/lake/out/p=1/part-00000.parquet");
    }

    private void compactDenying(String requests) throws Exception {
        for (int partition = 1; partition <= 9; partition++) {
            write("p=" + partition + "/a.parquet", "SELECT 1 AS n");
        }
        System.setProperty("aws.disableEc2Metadata", "true");
        HttpServer http = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        http.createContext("/", exchange -> serve(exchange, requests));
        http.start();
        String endpoint = "http://127.0.0.1:" + http.getAddress().getPort();
        S3Settings s3 = S3Settings.parse(
                "", Map.of("endpoint", endpoint, "region", "us-east-1", "accessKey", "dummy", "secretKey", "dummy"));
        try (Places places = Places.of(in.toString(), "s3://lake/out", s3, home)) {
            compact(new CompactSettings(places, List.of(), Optional.empty(), 1 << 20, List.of()));
        } finally {
            http.stop(0);
        }
    }

    private void serve(HttpExchange exchange, String denied) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            String method = exchange.getRequestMethod();
            String path = exchange.getRequestURI().getPath();
            boolean allowed = !(method + " " + path).matches(denied);
            if (allowed && method.equals("PUT")) {
                stored.add(path);
            } else if (allowed && method.equals("DELETE")) {
                stored.remove(path);
            }
            byte[] answer = (allowed ? "<Result/>" : "<Error><Code>AccessDenied</Code></Error>").getBytes(UTF_8);
            exchange.sendResponseHeaders(allowed ? 200 : 403, answer.length);
            exchange.getResponseBody().write(answer);
        }
    }
}
