package io.winnow.cli.commands;

import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.Target;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "plan", description = "Show what a run would do now, and why not more. Nothing is changed.")
public final class PlanCommand extends ClientCommand {
    @Mixin
    TargetChoice choice = new TargetChoice();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting to try in place of the table's.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Override
    protected int run(WinnowClient client, Output output) throws IOException {
        Target target = choice.one(client);
        Answer<Answers.Plan> answer = client.plan(target.table(), target.taskType(), settings);
        Answers.Plan plan = answer.value();
        List<String> lines = new ArrayList<>(List.of("%s would start %s and drop %s."
                .formatted(
                        target,
                        Text.count(plan.subtasks().size(), "subtask"),
                        Text.count(plan.drop().size(), "segment"))));
        for (Answers.PlannedSubtask subtask : plan.subtasks()) {
            List<String> inputs = subtask.inputs();
            lines.add("  " + Text.count(inputs.size(), target.inputNoun()) + ": "
                    + (inputs.size() > 2
                            ? inputs.get(0) + " to " + inputs.get(inputs.size() - 1)
                            : String.join(", ", inputs)));
            if (!subtask.parameters().isEmpty()) {
                lines.add("    " + inWords(subtask.parameters()));
            }
        }
        Stream.ofNullable(plan.rescaleTo())
                .forEach(count -> lines.add("The table would get " + Text.count(count, "partition") + "."));
        lines.addAll(leftAlone(target, plan));
        Stream.ofNullable(plan.blockedBy()).forEach(why -> lines.add("None of it can run now. " + why));
        lines.addAll(plan.problems());
        output.result(answer.json(), lines);
        return OK;
    }

    private static String inWords(Map<String, String> parameters) {
        return parameters.getOrDefault(
                "why",
                parameters.entrySet().stream().map(Object::toString).sorted().collect(Collectors.joining(", ")));
    }

    static List<String> leftAlone(Target target, Answers.Plan plan) {
        return Output.table(
                "LEFT_ALONE " + target.inputNoun().toUpperCase(Locale.ROOT) + "S EXAMPLE",
                plan.reasons(),
                reason -> Output.row(reason.code(), reason.segments(), reason.example()),
                "No " + target.inputNoun() + " is left alone.");
    }
}
