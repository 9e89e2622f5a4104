package io.winnow.cli.commands;

import io.winnow.cli.client.Answer;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.state.Damage;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "abandon", description = "Give up a segment of which no sound copy is left. Its rows are lost.")
public final class AbandonCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table.")
    String table = "";

    @Parameters(index = "1", paramLabel = "SEGMENT", description = "As the table's status names it.")
    String segment = "";

    @Override
    protected int run(WinnowClient client, Output output) throws IOException {
        Answer<Damage.Loss> answer = client.abandon(table, segment);
        output.result(answer.json(), List.of(inWords(answer.value())));
        return OK;
    }

    static String inWords(Damage.Loss loss) {
        Long valid = loss.validRows();
        TimeRange range = loss.timeRange();
        return "Abandoned %s of partition %d. Lost: %s%s."
                .formatted(
                        loss.segment(),
                        loss.partition(),
                        valid == null ? "at most " + Text.count(loss.rows(), "row") : Text.count(valid, "row"),
                        range == null ? "" : ", from " + range.start() + " to " + range.end());
    }
}
