package io.winnow.compact;

import io.winnow.segment.schema.ParquetSchema;
import io.winnow.segment.schema.SchemaConflictException;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns what is known of IN into a plan, or says why there is none. It reads nothing. */
final class Planner {
    private final CompactSettings settings;
    private final Map<ParquetSchema, Set<String>> scalars = new IdentityHashMap<>();

    private Planner(CompactSettings settings) {
        this.settings = settings;
    }

    static Plan plan(CompactSettings settings, Survey survey) {
        if (survey.files().isEmpty()) {
            String skipped = survey.skipped().isEmpty()
                    ? ""
                    : ", apart from hidden, empty or excluded ones such as "
                            + survey.skipped().get(0).path();
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    settings.in() + " holds no files" + skipped + ". Name the folder that has the Parquet files.");
        }
        Planner planner = new Planner(settings);
        ParquetSchema schema = planner.union(survey.files());
        Map<Path, List<InputFile>> byFolder = survey.files().stream()
                .collect(Collectors.groupingBy(
                        file -> HiveLayout.folderOf(file.path()), TreeMap::new, Collectors.toUnmodifiableList()));
        planner.checkNames(schema, byFolder.keySet());
        List<Plan.Folder> folders = new ArrayList<>();
        byFolder.forEach(
                (path, files) -> folders.add(new Plan.Folder(path, files, planner.deduplication(path, files))));
        return new Plan(
                settings, List.copyOf(folders), schema, survey.metadata(), survey.droppedMetadata(), survey.skipped());
    }

    private ParquetSchema union(List<InputFile> files) {
        ParquetSchema union = files.get(0).schema();
        Set<ParquetSchema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<InputFile> samples = new ArrayList<>();
        for (InputFile file : files) {
            if (seen.add(file.schema())) {
                try {
                    union = union.union(file.schema());
                } catch (SchemaConflictException e) {
                    throw blame(samples, file, e);
                }
                samples.add(file);
            }
        }
        return union;
    }

    /** The union so far is no file's schema, so this looks for a file that has the conflict by itself. */
    private WinnowException blame(List<InputFile> earlier, InputFile file, SchemaConflictException withUnion) {
        for (InputFile other : earlier) {
            try {
                other.schema().union(file.schema());
            } catch (SchemaConflictException e) {
                return conflict(e, locate(other), file);
            }
        }
        return conflict(withUnion, "the files from " + locate(earlier.get(0)) + " on", file);
    }

    private WinnowException conflict(SchemaConflictException conflict, String first, InputFile second) {
        return new WinnowException(
                ErrorCode.UNSUPPORTED_FORMAT,
                "Column " + conflict.column() + " is " + conflict.first() + " in " + first + ", but "
                        + conflict.second() + " in " + locate(second)
                        + ". Rewrite one of them to agree with the other, or leave it out with --exclude.",
                conflict);
    }

    private void checkNames(ParquetSchema schema, Set<Path> folders) {
        Set<String> usable = new LinkedHashSet<>(schema.scalarColumns());
        folders.forEach(folder -> usable.addAll(HiveLayout.columnsOf(folder)));
        for (String name : Stream.concat(settings.key().stream(), settings.comparison().stream())
                .toList()) {
            if (!usable.contains(name)) {
                String problem = schema.columns().containsKey(name)
                        ? "Column " + name + " is a " + schema.columns().get(name)
                                + ", and --key and --comparison need single values."
                        : "No file or partition folder has a column " + name + ".";
                throw Problems.usage(problem + " Choose among: " + String.join(", ", usable) + ".");
            }
        }
        String comparison = settings.comparison().orElse(null);
        if (comparison != null
                && schema.scalarColumns().contains(comparison)
                && !schema.orderedColumns().contains(comparison)) {
            throw Problems.usage(
                    "Winnow knows no order for the values of column " + comparison + ". Choose another --comparison.");
        }
    }

    private Optional<Plan.Deduplication> deduplication(Path folder, List<InputFile> files) {
        if (settings.key().isEmpty()) {
            return Optional.empty();
        }
        Set<String> partitionColumns = HiveLayout.columnsOf(folder);
        List<String> key = new ArrayList<>();
        for (String name : settings.key()) {
            if (isStored(name, files) || !partitionColumns.contains(name)) {
                requireInEach(name, files);
                key.add(name);
            }
        }
        return Optional.of(
                new Plan.Deduplication(List.copyOf(key), settings.comparison().filter(name -> isStored(name, files))));
    }

    private void requireInEach(String keyColumn, List<InputFile> files) {
        for (InputFile file : files) {
            if (file.rows() > 0 && !has(file, keyColumn)) {
                throw new WinnowException(
                        ErrorCode.UNSUPPORTED_FORMAT,
                        locate(file) + " has no column " + keyColumn + ", so its rows could pass for duplicates of each"
                                + " other. Choose a --key that every file has, or leave the file out with --exclude.");
            }
        }
    }

    private boolean isStored(String column, List<InputFile> files) {
        return files.stream().anyMatch(file -> has(file, column));
    }

    private boolean has(InputFile file, String column) {
        return scalars.computeIfAbsent(file.schema(), schema -> Set.copyOf(schema.scalarColumns()))
                .contains(column);
    }

    private String locate(InputFile file) {
        return settings.in().resolve(file.path()).toString();
    }
}
