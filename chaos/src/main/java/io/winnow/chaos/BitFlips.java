package io.winnow.chaos;

import io.winnow.table.store.Twins;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Spoils one stored file at a time, and only one that has a sound second copy. */
final class BitFlips {
    /** Each is a folder of a log, but for the servers' copies of segments. */
    private enum Kind {
        SEGMENTS,
        LOG,
        COPIES,
        SNAPSHOTS,
        MOVES,
        MANIFESTS
    }

    private final Ensemble ensemble;
    private final Random random;
    /** Of each pair of copies, only one is ever spoilt. */
    private final Set<String> used = new HashSet<>();

    private int turn;

    BitFlips(Ensemble ensemble, Random random) {
        this.ensemble = ensemble;
        this.random = random;
    }

    /** Takes the kinds of file in turn. Returns the file, if there was one to spoil. */
    synchronized Optional<Path> flip() throws IOException {
        List<Kind> kinds = List.of(Kind.values());
        for (int tries = 0; tries < kinds.size(); tries++) {
            Kind kind = kinds.get(turn++ % kinds.size());
            try {
                for (Path file : newestFirst(kind)) {
                    if (hasSecondCopy(kind, file) && used.add(pairOf(kind, file))) {
                        flip(file);
                        return Optional.of(file);
                    }
                }
            } catch (NoSuchFileException | UncheckedIOException swept) {
                // Files come and go all the time.
            }
        }
        return Optional.empty();
    }

    private void flip(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            long position = random.nextLong(channel.size());
            ByteBuffer one = ByteBuffer.allocate(1);
            channel.read(one, position);
            channel.write(ByteBuffer.wrap(new byte[] {(byte) (one.get(0) ^ 1 << random.nextInt(8))}), position);
        }
    }

    /** The newest of a random table, which are the likeliest to be read again. */
    private List<Path> newestFirst(Kind kind) throws IOException {
        List<Path> folders = new ArrayList<>(foldersOf(kind));
        Collections.shuffle(folders, random);
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            inside(folder).stream().sorted(Comparator.reverseOrder()).limit(6).forEach(files::add);
        }
        return files;
    }

    private boolean hasSecondCopy(Kind kind, Path file) throws IOException {
        String name = file.getFileName().toString();
        return switch (kind) {
            case SEGMENTS -> anyLike(file, foldersOf(Kind.COPIES), copy -> name.endsWith("-" + copy));
            case COPIES -> anyLike(file, foldersOf(Kind.SEGMENTS), stored -> stored.endsWith("-" + name));
            case SNAPSHOTS -> name.endsWith(".snapshot") && areAllSound(file.resolveSibling(""));
            case LOG, MOVES, MANIFESTS ->
                !name.endsWith(".tmp")
                        && anyLike(
                                file,
                                List.of(file.resolveSibling("")),
                                twin -> !twin.equals(name)
                                        && !twin.endsWith(".tmp")
                                        && twin.startsWith(name.substring(0, 12)));
        };
    }

    private static String pairOf(Kind kind, Path file) {
        String name = Twins.originalOf(file.getFileName().toString());
        return switch (kind) {
            case SEGMENTS -> name.substring(name.indexOf('-') + 1);
            case LOG -> file.resolveSibling(name.substring(0, 12)).toString();
            case MANIFESTS -> file.resolveSibling(name).toString();
            case COPIES, SNAPSHOTS, MOVES -> name;
        };
    }

    /** Then any snapshot has an older one, or the whole journal, to fall back on. */
    private static boolean areAllSound(Path snapshots) throws IOException {
        for (Path file : inside(snapshots)) {
            if (file.toString().endsWith(".snapshot")
                    && Twins.readIfSound(key -> Files.readAllBytes(file), "", SparseSnapshot.FORMAT)
                            .isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private static boolean anyLike(Path file, List<Path> folders, Predicate<String> named) throws IOException {
        for (Path folder : folders) {
            for (Path other : inside(folder)) {
                if (named.test(other.getFileName().toString()) && Files.mismatch(file, other) < 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<Path> foldersOf(Kind kind) throws IOException {
        if (kind != Kind.COPIES) {
            String folder = kind.name().toLowerCase(Locale.ROOT);
            return inside(ensemble.store).stream()
                    .map(log -> log.resolve(folder))
                    .toList();
        }
        List<Path> folders = new ArrayList<>();
        for (Node server : ensemble.named("server")) {
            folders.addAll(inside(server.folder.resolve("winnow-data/server/partitions")));
        }
        return folders;
    }

    private static List<Path> inside(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
