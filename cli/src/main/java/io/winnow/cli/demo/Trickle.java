package io.winnow.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Display;
import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;

/** Sends the example's rows again and again, a few at a time, and each time round as those of the next two days. */
public record Trickle(Example example, WinnowClient client) {
    private static final int BATCHES = 100;
    private static final int DAYS_A_ROUND = 2;
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    /** A slower schedule and smaller outputs leave something to see on the map. Dropped files go soon. */
    public void prepare() {
        ObjectNode table = example.table().deepCopy();
        table.withObject("/task/taskTypeConfigsMap/" + example.taskType())
                .put("schedule", "0 * * * * ?")
                .put("maxNumRecordsPerSegment", "2500");
        table.withObject("/segmentsConfig").put("deletedSegmentsRetentionPeriod", "10m");
        client.updateTable(example.tableName(), table);
    }

    /** Never returns. A write that fails, as after the user has deleted the table, is reported once. */
    public void run(Display display) throws InterruptedException {
        List<byte[]> batches = example.batches(BATCHES);
        boolean failing = false;
        for (int sent = 0; true; sent++) {
            try {
                client.append(
                        example.tableName(),
                        "text/csv",
                        later(batches.get(sent % BATCHES), DAYS_A_ROUND * (1L + sent / BATCHES)));
                failing = false;
            } catch (WinnowException e) {
                if (!failing) {
                    display.say("A write failed: %s", String.valueOf(e.getMessage()));
                }
                failing = true;
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    private static byte[] later(byte[] csv, long days) {
        return DATE.matcher(new String(csv, UTF_8))
                .replaceAll(date -> LocalDate.parse(date.group()).plusDays(days).toString())
                .getBytes(UTF_8);
    }
}
