package io.winnow.compact;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;

/** A plan or an outcome, for scripts. */
public final class JsonReport {
    private JsonReport() {}

    public static String of(Plan plan) {
        return describe(plan).put("dryRun", true).toPrettyString() + "\n";
    }

    public static String of(Outcome outcome, Duration took) {
        ObjectNode report = describe(outcome.plan()).put("dryRun", false).put("elapsedMs", took.toMillis());
        report.set("after", totals(outcome.totals()));
        for (int i = 0; i < outcome.written().size(); i++) {
            ((ObjectNode) report.path("folders").path(i))
                    .set("after", totals(outcome.written().get(i)));
        }
        return report.toPrettyString() + "\n";
    }

    private static ObjectNode describe(Plan plan) {
        CompactSettings settings = plan.settings();
        ObjectNode report = JsonNodeFactory.instance
                .objectNode()
                .put("in", settings.places().inName())
                .put("out", settings.places().outName());
        settings.key().forEach(report.putArray("key")::add);
        report.put("comparison", settings.comparison().orElse(null)).put("targetBytes", settings.targetBytes());
        ArrayNode columns = report.putArray("columns");
        plan.schema()
                .columns()
                .forEach((name, type) -> columns.addObject().put("name", name).put("type", type));
        ArrayNode folders = report.putArray("folders");
        for (Plan.Folder folder : plan.folders()) {
            folders.addObject().put("path", folder.path().toString()).set("before", totals(folder.totals()));
        }
        ArrayNode skipped = report.putArray("skipped");
        for (Skipped entry : plan.skipped()) {
            skipped.addObject()
                    .put("path", entry.path().toString())
                    .put("reason", entry.reason().name());
        }
        plan.droppedMetadata().forEach(report.putArray("droppedMetadata")::add);
        return report.set("before", totals(plan.totals()));
    }

    private static ObjectNode totals(Totals totals) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("files", totals.files())
                .put("rows", totals.rows())
                .put("bytes", totals.bytes());
    }
}
