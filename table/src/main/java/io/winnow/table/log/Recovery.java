package io.winnow.table.log;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives each log in the deep store the pointer that its files call for. It writes nothing to the store.
 *
 * @param chosen folders whose files are to stand, against ZooKeeper or against another folder of the same name
 */
public record Recovery(DeepStore store, Pointers pointers, Set<String> chosen) {
    private static final Pattern LOG_FOLDER = Pattern.compile("(.+)-[0-9a-f]{12}");

    /**
     * @param from the pointer that ZooKeeper has
     * @param to null if it cannot be told what the pointer should be
     */
    public record Step(
            String name, @Nullable Pointer from, @Nullable Pointer to, String account) {}

    /** The folders of the store's logs, by raw table name. */
    public static SortedMap<String, List<String>> logFolders(DeepStore store) throws IOException {
        SortedMap<String, List<String>> folders = new TreeMap<>();
        for (String folder : store.folders()) {
            Matcher log = LOG_FOLDER.matcher(folder);
            if (log.matches()) {
                folders.computeIfAbsent(log.group(1), name -> new ArrayList<>()).add(folder);
            }
        }
        return folders;
    }

    public List<Step> plan() throws IOException {
        SortedMap<String, List<String>> folders = logFolders(store);
        for (String folder : chosen) {
            if (folders.values().stream().noneMatch(ofName -> ofName.contains(folder))) {
                throw new WinnowException(ErrorCode.INVALID_REQUEST, "The deep store has no log in " + folder + ".");
            }
        }
        List<Step> steps = new ArrayList<>();
        for (Map.Entry<String, List<String>> log : folders.entrySet()) {
            Pointer current = pointers.read(log.getKey()).orElse(null);
            try {
                steps.add(step(log.getKey(), log.getValue(), current));
            } catch (WinnowException e) {
                steps.add(new Step(log.getKey(), current, null, String.valueOf(e.getMessage())));
            }
        }
        return steps;
    }

    public void apply(Step step) throws IOException {
        Pointer next = step.to();
        if (next != null && !next.equals(step.from()) && !pointers.compareAndSet(step.name(), step.from(), next)) {
            throw new WinnowException(
                    ErrorCode.IN_USE, "A controller has started meanwhile. Stop it, and run this again.");
        }
    }

    private Step step(String name, List<String> folders, @Nullable Pointer current) throws IOException {
        List<String> named = folders.stream().filter(chosen::contains).toList();
        boolean keepsFolder = current != null && named.isEmpty();
        List<String> candidates =
                current != null && keepsFolder ? List.of(current.logId()) : named.isEmpty() ? folders : named;
        if (candidates.size() > 1) {
            return new Step(
                    name, current, null, "It has the folders " + candidates + ". Name the one to use with --choose.");
        }
        Pointer stored = LogLoader.head(store, candidates.get(0));
        long written = newestWriter(new Layout(stored.logId()));
        if (named.isEmpty() && written > stored.version()) {
            // The sweeper would go on to delete the files that the shorter log does not name.
            return new Step(
                    name,
                    current,
                    null,
                    "Its log ends at version %d, and other files show version %d. Restore log/ and manifests/, or give the later rows up with --choose %s."
                            .formatted(stored.version(), written, stored.logId()));
        }
        String others = folders.stream().allMatch(stored.logId()::equals)
                ? ""
                : " Of its folders " + folders + ", --choose can name another.";
        if (current == null || !keepsFolder || current.version() < stored.version()) {
            return new Step(
                    name, current, stored, "To version " + stored.version() + " of " + stored.logId() + "." + others);
        }
        if (current.version() == stored.version() || awaitsMark(current, stored)) {
            return new Step(name, current, current, "ZooKeeper has it already." + others);
        }
        return new Step(
                name,
                current,
                null,
                "ZooKeeper has version %d, and the deep store only %d. Restore the newer files, or give them up with --choose %s."
                        .formatted(current.version(), stored.version(), stored.logId()));
    }

    /** A data file's name starts with a version that was committed when its writer began. */
    private long newestWriter(Layout layout) throws IOException {
        long newest = 0;
        for (String folder : layout.dataFolders()) {
            for (String key : store.list(folder)) {
                newest = Math.max(newest, Layout.versionOf(key).orElse(0));
            }
        }
        return newest;
    }

    /** A committer stopped just after it moved the pointer, and the next will finish its work. */
    private boolean awaitsMark(Pointer current, Pointer stored) throws IOException {
        String proposal = current.proposal();
        return proposal != null
                && Layout.versionOf(proposal).orElse(0) == stored.version() + 1
                && Twins.readIfSound(store::read, proposal, CommitFile.FORMAT).isPresent();
    }
}
