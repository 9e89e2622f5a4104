package io.winnow.cluster.metrics;

/** A family of series. */
public record Metric(String name, Type type, String help) {
    public enum Type {
        GAUGE,
        COUNTER
    }

    public static Metric gauge(String name, String help) {
        return new Metric(name, Type.GAUGE, help);
    }

    public static Metric counter(String name, String help) {
        return new Metric(name, Type.COUNTER, help);
    }
}
