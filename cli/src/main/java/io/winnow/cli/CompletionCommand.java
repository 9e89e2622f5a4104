package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print a script for Bash that completes commands and options.")
final class CompletionCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        CommandLine root = requireNonNull(spec).root().commandLine();
        OutputStream out = root.<Main>getCommand().surroundings().out();
        out.write(AutoComplete.bash(root.getCommandName(), root).getBytes(UTF_8));
        out.flush();
        return ExitCode.OK;
    }
}
