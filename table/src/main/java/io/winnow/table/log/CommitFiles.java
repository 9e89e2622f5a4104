package io.winnow.table.log;

import io.winnow.table.commit.Commit;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Layout;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A log's commit files as one listing shows them. The proposal that won is its winner's second copy. It is told from
 * those that lost by the pointer, or by a later file that builds on it, since nothing ever builds on a loser.
 */
final class CommitFiles {
    private static final Logger LOG = LoggerFactory.getLogger(CommitFiles.class);

    private final DeepStore store;
    private final Layout layout;
    private final Map<Long, List<String>> byVersion = new HashMap<>();
    private final @Nullable String lastProposal;

    /** @param lastProposal the one that the pointer names, if that is known */
    CommitFiles(DeepStore store, Layout layout, List<String> keys, @Nullable String lastProposal) {
        this.store = store;
        this.layout = layout;
        this.lastProposal = lastProposal;
        keys.stream()
                .filter(key -> key.endsWith(".commit") || key.endsWith(".proposal"))
                .forEach(key -> Layout.versionOf(key)
                        .ifPresent(version -> byVersion
                                .computeIfAbsent(version, absent -> new ArrayList<>())
                                .add(key)));
    }

    /** Whether a commit that starts at this version is known to have taken effect. */
    boolean tookEffect(long version) throws IOException {
        return keysAt(version).contains(layout.winner(version))
                || winningProposal(version).isPresent();
    }

    /** @throws WinnowException {@code DAMAGED_STORE} if neither copy is sound */
    CommitFile winner(long version) throws IOException {
        try {
            return Twins.readOne(store::read, layout.winner(version), CommitFile.FORMAT);
        } catch (WinnowException damaged) {
            if (damaged.code() != ErrorCode.DAMAGED_STORE) {
                throw damaged;
            }
            CommitFile copy = winningProposal(version).orElseThrow(() -> damaged);
            LOG.warn("Reading the second copy, until bin/winnow verify repairs the first: {}", damaged.getMessage());
            return copy;
        }
    }

    /** Writes a bad copy anew from the other, and returns its key. */
    Optional<String> repair(long version) throws IOException {
        List<String> copies = List.of(layout.winner(version), winner(version).proposal(layout));
        for (int index = 0; index < copies.size(); index++) {
            if (sound(copies.get(index)).isEmpty()) {
                store.putAndReadBack(copies.get(index), store.read(copies.get(1 - index)));
                return Optional.of(copies.get(index));
            }
        }
        return Optional.empty();
    }

    private Optional<CommitFile> winningProposal(long version) throws IOException {
        List<String> proposals = keysAt(version).stream()
                .filter(key -> key.endsWith(".proposal"))
                .toList();
        // With no pointer to ask, a mark and a lone proposal leave no other choice.
        boolean lone =
                lastProposal == null && proposals.size() == 1 && keysAt(version).size() == 2;
        for (String key : proposals) {
            Optional<CommitFile> file = sound(key);
            if (file.isPresent() && (lone || key.equals(lastProposal) || isBuiltOn(file.get()))) {
                return file;
            }
        }
        return Optional.empty();
    }

    private boolean isBuiltOn(CommitFile file) throws IOException {
        Commit last = file.commits().get(file.commits().size() - 1);
        for (String key : keysAt(last.version() + 1)) {
            if (sound(key)
                    .filter(next -> next.commits().get(0).parent().equals(last.id()))
                    .isPresent()) {
                return true;
            }
        }
        return false;
    }

    private List<String> keysAt(long version) {
        return byVersion.getOrDefault(version, List.of());
    }

    private Optional<CommitFile> sound(String key) throws IOException {
        return Twins.readIfSound(store::read, key, CommitFile.FORMAT);
    }
}
