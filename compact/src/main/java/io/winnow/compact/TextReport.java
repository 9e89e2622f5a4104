package io.winnow.compact;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A plan or an outcome, for people. */
public final class TextReport {
    private static final int MAX_NAMED = 20;

    private TextReport() {}

    public static String heading(Plan plan) {
        return "Compacting " + Words.count(plan.totals().files(), "file") + " ("
                + Words.size(plan.totals().bytes()) + ") in "
                + Words.count(plan.folders().size(), "folder") + ".\n";
    }

    public static String of(Plan plan) {
        CompactSettings settings = plan.settings();
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Folder", "Files", "Rows", "Size")));
        plan.folders()
                .forEach(folder -> rows.add(row(
                        folder.path().toString().isEmpty() ? "." : folder.path().toString(), folder.totals())));
        rows.add(row("Total", plan.totals()));
        StringBuilder text = new StringBuilder(table(rows)).append("\nColumns of every output:\n");
        plan.schema().columns().forEach((name, type) -> text.append("  " + name + ": " + type + "\n"));
        return text + "\nEach folder would become files of at most " + Words.size(settings.targetBytes()) + " under "
                + settings.places().outName() + ".\n" + rule(settings) + notes(plan)
                + "This was a dry run. Nothing was written.\n";
    }

    public static String of(Outcome outcome, Duration took) {
        Plan plan = outcome.plan();
        String removed = plan.settings().key().isEmpty()
                ? ""
                : "Left out "
                        + Words.count(plan.totals().rows() - outcome.totals().rows(), "superseded row") + ".\n";
        return table(List.of(
                        List.of("", "Files", "Rows", "Size"),
                        row("Before", plan.totals()),
                        row("After", outcome.totals())))
                + "\n" + rule(plan.settings()) + removed + notes(plan)
                + String.format(
                        Locale.ROOT,
                        "Wrote %s in %.1f s.\n",
                        plan.settings().places().outName(),
                        took.toMillis() / 1000.0);
    }

    private static String rule(CompactSettings settings) {
        if (settings.key().isEmpty()) {
            return "Every row is kept, as there is no --key.\n";
        }
        return "Each folder keeps one row for each (" + String.join(", ", settings.key()) + "): "
                + settings.comparison()
                        .map(name -> "the highest " + name + ", then ")
                        .orElse("") + "the later file by name, then the later row.\n";
    }

    private static String notes(Plan plan) {
        StringBuilder text = new StringBuilder();
        for (Skipped.Reason reason : Skipped.Reason.values()) {
            List<String> paths = plan.skipped().stream()
                    .filter(entry -> entry.reason() == reason)
                    .map(entry -> entry.path().toString())
                    .toList();
            if (!paths.isEmpty()) {
                text.append(
                        switch (reason) {
                            case MARKER -> "Skipped " + Words.count(paths.size(), "_SUCCESS or .crc file") + ".\n";
                            case HIDDEN -> named("Skipped as hidden (the name starts with . or _):", paths);
                            case EMPTY -> named("Skipped as empty (0 bytes):", paths);
                            case EXCLUDED -> named("Skipped by --exclude:", paths);
                        });
            }
        }
        if (!plan.droppedMetadata().isEmpty()) {
            text.append(named("Left out metadata that would not be true of the merged files:", plan.droppedMetadata()));
        }
        return text.toString();
    }

    private static String named(String title, List<String> names) {
        String more = names.size() > MAX_NAMED
                ? "  and " + Words.number(names.size() - MAX_NAMED) + " more, which --json lists\n"
                : "";
        return names.stream().limit(MAX_NAMED).collect(Collectors.joining("\n  ", title + "\n  ", "\n")) + more;
    }

    private static List<String> row(String label, Totals totals) {
        return List.of(label, Words.number(totals.files()), Words.number(totals.rows()), Words.size(totals.bytes()));
    }

    /** The first column is aligned left, and the figures right. */
    private static String table(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow());
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                text.append(column == 0 ? row.get(column) + padding : "   " + padding + row.get(column));
            }
            text.append('\n');
        }
        return text.toString();
    }
}
