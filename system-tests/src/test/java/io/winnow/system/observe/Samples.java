package io.winnow.system.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.Reply;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** One answer of {@code /metrics}, by the series as Prometheus's text names them. */
record Samples(Map<String, Double> bySeries) {
    static Samples of(Api role) {
        Reply reply = role.get("/metrics").ok();
        assertThat(reply.header("Content-Type")).startsWith("text/plain").contains("version=0.0.4");
        return new Samples(reply.text()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))));
    }

    /** The first answer in which the series has the value. */
    static Samples await(Api role, String series, double value) {
        return Api.waitFor(series + " to be " + value)
                .until(() -> of(role), samples -> Objects.equals(samples.bySeries.get(series), value));
    }

    double get(String series) {
        assertThat(bySeries).containsKey(series);
        return bySeries.get(series);
    }

    Samples has(String series, double value) {
        assertThat(get(series)).as(series).isEqualTo(value);
        return this;
    }

    List<String> mentioning(String text) {
        return bySeries.keySet().stream()
                .filter(series -> series.contains(text))
                .toList();
    }
}
