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
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Spoils one stored file at a time, and only one that has a sound second copy. */
final class BitFlips {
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
        List<String> kinds = List.of("segments", "log", "copies", "snapshots", "moves", "manifests");
        for (int tries = 0; tries < kinds.size(); tries++) {
            String kind = kinds.get(turn++ % kinds.size());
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
    private List<Path> newestFirst(String kind) throws IOException {
        List<Path> folders = new ArrayList<>(
                kind.equals("copies")
                        ? copyFolders()
                        : inside(ensemble.store).stream()
                                .map(log -> log.resolve(kind))
                                .toList());
        Collections.shuffle(folders, random);
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            inside(folder).stream().sorted(Comparator.reverseOrder()).limit(6).forEach(files::add);
        }
        return files;
    }

    private boolean hasSecondCopy(String kind, Path file) throws IOException {
        String name = file.getFileName().toString();
        return switch (kind) {
            case "segments" -> anyLike(file, copyFolders(), copy -> name.endsWith("-" + copy));
            case "copies" ->
                anyLike(
                        file,
                        inside(ensemble.store).stream()
                                .map(log -> log.resolve("segments"))
                                .toList(),
                        stored -> stored.endsWith("-" + name));
            case "snapshots" -> name.endsWith(".snapshot") && areAllSound(file.resolveSibling(""));
            default ->
                !name.endsWith(".tmp")
                        && anyLike(
                                file,
                                List.of(file.resolveSibling("")),
                                twin -> !twin.equals(name)
                                        && !twin.endsWith(".tmp")
                                        && twin.startsWith(name.substring(0, 12)));
        };
    }

    private static String pairOf(String kind, Path file) {
        String name = Twins.originalOf(file.getFileName().toString());
        return switch (kind) {
            case "segments" -> name.substring(name.indexOf('-') + 1);
            case "log" -> file.resolveSibling(name.substring(0, 12)).toString();
            case "manifests" -> file.resolveSibling(name).toString();
            default -> name;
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

    private List<Path> copyFolders() throws IOException {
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
