package io.winnow.cli.commands;

import io.winnow.cli.text.Display;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import picocli.CommandLine.Help.Ansi;

/** What a command has of its process. */
public record Surroundings(InputStream in, OutputStream out, OutputStream err, Display.Kind kind, Clock clock) {
    /** The root command. */
    public interface Source {
        Surroundings surroundings();
    }

    /** {@code System.out} would hide a full disk or a closed pipe. */
    public static Surroundings ofProcess() {
        boolean terminal = Ansi.AUTO.enabled() && !"dumb".equals(System.getenv("TERM"));
        return new Surroundings(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                System.err,
                terminal ? Display.Kind.TERMINAL : Display.Kind.PIPE,
                Clock.systemUTC());
    }
}
