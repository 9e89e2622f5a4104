package io.winnow.benchmarks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.table.json.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** A benchmark's figures, for people and for scripts. Targets are judged only at full scale. */
record Report(String benchmark, double scale, List<Figure> figures) {
    String text() {
        StringBuilder text = new StringBuilder(benchmark).append('\n');
        for (Figure figure : figures) {
            text.append(
                    "  %s: %s%s\n".formatted(figure.measure(), amount(figure.value(), figure.unit()), verdict(figure)));
            for (Series series : figure.series()) {
                if (figure.series().size() > 1 || series.samples().size() > 1) {
                    text.append("      %s: %s%s\n"
                            .formatted(series.name(), amount(series.median(), series.unit()), spread(series)));
                }
            }
        }
        return text.toString();
    }

    ObjectNode json() {
        ObjectNode root =
                Json.MAPPER.createObjectNode().put("benchmark", benchmark).put("scale", scale);
        ArrayNode list = root.putArray("figures");
        for (Figure figure : figures) {
            ObjectNode node = list.addObject()
                    .put("measure", figure.measure())
                    .put("value", figure.value())
                    .put("unit", figure.unit());
            Figure.Target target = figure.target();
            if (target != null && scale == 1) {
                node.put(target.isUpperBound() ? "atMost" : "atLeast", target.bound())
                        .put("met", target.isMetBy(figure.value()));
            }
            ArrayNode all = node.putArray("series");
            for (Series series : figure.series()) {
                ObjectNode one = all.addObject()
                        .put("name", series.name())
                        .put("unit", series.unit())
                        .put("median", series.median())
                        .put("min", series.min())
                        .put("max", series.max());
                series.samples().forEach(one.putArray("samples")::add);
            }
        }
        return root;
    }

    private String verdict(Figure figure) {
        Figure.Target target = figure.target();
        if (target == null || scale != 1) {
            return "";
        }
        return " (target at %s %s: %s)"
                .formatted(
                        target.isUpperBound() ? "most" : "least",
                        amount(target.bound(), figure.unit()),
                        target.isMetBy(figure.value()) ? "met" : "MISSED");
    }

    private static String spread(Series series) {
        int runs = series.samples().size();
        return runs == 1 ? "" : " (%s to %s in %d runs)".formatted(number(series.min()), number(series.max()), runs);
    }

    private static String amount(double value, String unit) {
        return number(value) + (unit.equals("x") || unit.isEmpty() ? unit : " " + unit);
    }

    private static String number(double value) {
        if (!Double.isFinite(value)) {
            return "unknown";
        }
        return Math.abs(value) >= 100
                ? Long.toString(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
