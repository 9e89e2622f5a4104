package io.winnow.system.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import io.winnow.system.support.SeaweedFs;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class S3ObjectsTest {
    private SeaweedFs s3;
    private S3Path folder;

    @BeforeEach
    void start() throws IOException {
        s3 = SeaweedFs.shared();
        folder = s3.newFolder();
    }

    @Test
    void listsAFolderAtAnyDepthAndNotItsNamesakes() throws IOException {
        List<String> names = List.of("a b+c%20&é.csv", "day=2024-01-01 10%3A00/part.csv", "z.csv");
        for (String name : names) {
            s3.put(folder.resolve("in/" + name), name.getBytes(UTF_8));
        }
        s3.put(folder.resolve("in/marker/"), new byte[0]);
        s3.put(folder.resolve("input/other.csv"), new byte[1]);

        S3Path in = S3Path.parse(folder + "/in/");
        List<S3Objects.Entry> listed = s3.objects().list(in);

        assertThat(listed)
                .map(entry -> in.relativize(entry.path()).orElseThrow())
                .isEqualTo(names);
        for (int index = 0; index < names.size(); index++) {
            byte[] content = names.get(index).getBytes(UTF_8);
            assertThat(listed.get(index).size()).isEqualTo(content.length);
            assertThat(s3.objects().open(listed.get(index))).hasBinaryContent(content);
        }
    }

    @Test
    void anObjectThatChangedSinceItWasListedIsNotRead() throws IOException {
        s3.put(folder.resolve("a"), new byte[] {1});
        S3Objects.Entry listed = s3.objects().list(folder).get(0);
        s3.put(folder.resolve("a"), new byte[] {2});

        assertThatThrownBy(() -> s3.objects().open(listed))
                .hasMessage("Cannot read " + folder + "/a: another program has changed it meanwhile");
    }
}
