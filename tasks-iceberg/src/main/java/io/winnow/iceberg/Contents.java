package io.winnow.iceberg;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;

/**
 * What a table's current snapshot names.
 *
 * @param data by location
 * @param deletes by the location of their data file
 * @param ownFiles the locations of all but the data files
 */
record Contents(Map<String, DataFile> data, Map<String, DeleteFile> deletes, Set<String> ownFiles) {
    static Contents of(Draft draft) throws IOException {
        Contents contents = new Contents(new HashMap<>(), new HashMap<>(), new TreeSet<>());
        Snapshot snapshot = draft.current().currentSnapshot();
        if (snapshot != null) {
            contents.ownFiles.add(snapshot.manifestListLocation());
            for (ManifestFile manifest : snapshot.allManifests(draft.io())) {
                contents.add(manifest, draft);
            }
        }
        return contents;
    }

    private void add(ManifestFile manifest, Draft draft) throws IOException {
        ownFiles.add(manifest.path());
        Map<Integer, PartitionSpec> specs = draft.current().specsById();
        if (manifest.content() == ManifestContent.DATA) {
            try (ManifestReader<DataFile> files = ManifestFiles.read(manifest, draft.io(), specs)) {
                files.forEach(file -> data.put(file.location(), file.copyWithoutStats()));
            }
            return;
        }
        try (ManifestReader<DeleteFile> files = ManifestFiles.readDeleteManifest(manifest, draft.io(), specs)) {
            files.forEach(file -> {
                deletes.put(file.referencedDataFile(), file.copyWithoutStats());
                ownFiles.add(file.location());
            });
        }
    }
}
