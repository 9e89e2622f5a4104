package io.winnow.compact;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/** OUT, checked, with its links resolved. */
record Destination(Path path) {
    static Destination check(CompactSettings settings) throws IOException {
        if (!Files.isDirectory(settings.in())) {
            throw Problems.usage(
                    settings.in() + (Files.exists(settings.in()) ? " is not a folder." : " does not exist.")
                            + " Name the folder that has the Parquet files.");
        }
        Path in = settings.in().toRealPath();
        Path absolute = settings.out().toAbsolutePath();
        Path existing = nearestExisting(absolute);
        Path out = existing.toRealPath();
        for (int name = existing.getNameCount(); name < absolute.getNameCount(); name++) {
            if (absolute.getName(name).toString().equals("..")) {
                throw Problems.usage(
                        settings.out() + " leads through a folder that does not exist. Write it without \"..\".");
            }
            out = out.resolve(absolute.getName(name)).normalize();
        }
        if (out.startsWith(in)) {
            throw Problems.usage("OUT (" + settings.out() + ") " + (out.equals(in) ? "is" : "lies inside")
                    + " IN, which is never changed. Choose an OUT outside it.");
        }
        if (out.equals(Path.of("").toAbsolutePath())) {
            throw Problems.usage("OUT (" + settings.out()
                    + ") is the working folder, which a rename would take from under the shell. Choose a new folder.");
        }
        if (in.startsWith(out)) {
            throw Problems.usage("IN lies inside OUT (" + settings.out() + "). Choose a new folder for OUT.");
        }
        if (!Files.isDirectory(existing)) {
            throw Problems.usage(existing + " is a file. Choose a new folder for OUT.");
        }
        if (existing.equals(absolute)) {
            requireReplaceable(out, settings.out());
        }
        return new Destination(out);
    }

    private static void requireReplaceable(Path out, Path given) throws IOException {
        try (Stream<Path> entries = Files.list(out)) {
            if (entries.findAny().isPresent()) {
                throw Problems.usage("OUT (" + given + ") exists and is not empty. Choose a new folder, or remove it.");
            }
        }
        if (!Files.getAttribute(out, "unix:dev").equals(Files.getAttribute(out.resolve(".."), "unix:dev"))) {
            throw Problems.usage("OUT (" + given
                    + ") is a mount point, which a rename cannot replace. Choose a new folder inside it.");
        }
    }

    static Path nearestExisting(Path absolute) {
        Path path = absolute;
        while (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            path = requireNonNull(path.getParent());
        }
        return path;
    }
}
