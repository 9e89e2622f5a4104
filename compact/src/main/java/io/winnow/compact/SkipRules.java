package io.winnow.compact;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Which files and folders of IN are left out for their names. */
final class SkipRules {
    private final List<Predicate<Path>> excludes;

    SkipRules(CompactSettings settings) {
        this.excludes = settings.excludes().stream()
                .map(glob -> Exclusion.of(settings.places(), glob))
                .toList();
    }

    /** @param entry below IN */
    Optional<Skipped.Reason> reasonToSkip(Path entry, boolean isFolder) {
        Path name = entry.getFileName();
        String text = name.toString();
        if (text.equals("_SUCCESS") || (text.endsWith(".crc") && !isFolder)) {
            return Optional.of(Skipped.Reason.MARKER);
        }
        // A partition column's name may start with an underscore.
        if (text.startsWith(".") || (text.startsWith("_") && !(HiveLayout.isPartition(name) && isFolder))) {
            return Optional.of(Skipped.Reason.HIDDEN);
        }
        boolean excluded = excludes.stream().anyMatch(exclusion -> exclusion.test(entry));
        return excluded ? Optional.of(Skipped.Reason.EXCLUDED) : Optional.empty();
    }
}
