package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;

/** A whole HTTP answer, of any status. */
public record Reply(int status, HttpHeaders headers, byte[] body) {
    public String text() {
        return new String(body, UTF_8);
    }

    public JsonNode json() {
        return Api.json(text());
    }

    public String header(String name) {
        return headers.firstValue(name).orElse(null);
    }

    /** Fails the test, with the body, unless the status is 200. */
    public Reply ok() {
        if (status != 200) {
            throw new AssertionError("Expected 200, and got " + this);
        }
        return this;
    }

    /** The message of an error in the API's one shape. Fails the test on any other answer. */
    public String error(int expectedStatus, String expectedCode) {
        assertThat(status).as(text()).isEqualTo(expectedStatus);
        assertThat(header("Content-Type")).startsWith("application/json");
        assertThat(json().path("code").asInt()).isEqualTo(expectedStatus);
        assertThat(json().path("errorCode").asText()).as(text()).isEqualTo(expectedCode);
        assertThat(json().path("error").asText()).isNotBlank();
        return json().path("error").asText();
    }

    @Override
    public String toString() {
        return status + " " + text();
    }
}
