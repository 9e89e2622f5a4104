package io.winnow.cli.demo;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Display;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Loads an example, lets its schedule merge it, and checks that readers see the same rows as before. */
public record Demo(Example example, WinnowClient client, Display display, Clock clock) {
    private static final int BATCHES = 100;
    private static final int BATCHES_PER_REPORT = 20;

    /** @param limit how long the merges may take */
    public void run(Duration limit) throws InterruptedException {
        String table = example.tableName();
        // The task is added after the load, so that "before" is untouched by any merge.
        client.createSchema(example.schema());
        client.createTable(example.tableWithoutTask());
        load(table);
        Measurement before = Measurement.take(client, table);

        Answers.Written written = client.updateTable(table, example.table()).value();
        for (Answers.Schedule schedule : requireNonNullElse(written.schedules(), List.<Answers.Schedule>of())) {
            display.say(
                    "%nScheduling %s with \"%s\": %s.",
                    schedule.taskType(), String.valueOf(schedule.schedule()), schedule.inWords());
        }
        display.say("A run merges the valid rows of small segments. A later run drops those segments.");
        new MergeWatch(client, table, example.taskType(), display).untilRest(clock, limit);
        report(before, Measurement.take(client, table));
    }

    private void load(String table) {
        display.say(
                "%nLoading %,d rows into the upsert table \"%s\", in %d batches.",
                example.rows().size(), table, BATCHES);
        int sent = 0;
        for (byte[] batch : example.batches(BATCHES)) {
            client.append(table, "text/csv", batch);
            if (++sent % BATCHES_PER_REPORT == 0) {
                String text = "  " + sent + " batches committed";
                display.progress(List.of(new Display.Line(text, text)));
            }
        }
    }

    private void report(Measurement before, Measurement after) {
        display.say("%n  %-12s %10s %10s", "", "before", "after");
        compare("segments", before.segments(), after.segments());
        compare("stored rows", before.storedRows(), after.storedRows());
        compare("visible rows", before.visibleRows().size(), after.visibleRows().size());
        compare("bytes", before.bytes(), after.bytes());

        Optional<String> change = after.firstChangeSince(before);
        if (change.isPresent()) {
            throw new WinnowException(ErrorCode.INTERNAL, "The merge changed the visible rows; " + change.get());
        }
        display.say(
                "%nAll %,d visible rows are unchanged, compared one by one.",
                after.visibleRows().size());
    }

    private void compare(String what, long before, long after) {
        display.say("  %-12s %,10d %,10d", what, before, after);
    }
}
