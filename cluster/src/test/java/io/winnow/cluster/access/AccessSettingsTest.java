package io.winnow.cluster.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cluster.zk.ZooKeeperSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only parsing: nothing here listens. The address beyond loopback is one that is kept for documentation. */
class AccessSettingsTest {
    private static final String ELSEWHERE = "192.0.2.1";
    private static final String TOKEN = "0123456789abcdef";

    @Test
    void onlyLoopbackMayBeOpenByDefault() {
        for (String host : List.of("127.0.0.1", "::1", "localhost")) {
            assertThat(AccessSettings.parse(Map.of(), host).rightOf(null)).contains(Right.ADMIN);
        }
        for (String host : List.of(ELSEWHERE, "0.0.0.0", "::")) {
            assertThatThrownBy(() -> AccessSettings.parse(Map.of(), host))
                    .hasMessageContainingAll("access.admin.credentials", "access.allowAnonymous=true");
            assertThatThrownBy(() -> ZooKeeperSettings.parse(Map.of("clientPortAddress", host)))
                    .hasMessageContaining("zookeeper.credentials");
        }
        assertThat(AccessSettings.parse(Map.of("access.allowAnonymous", "true"), ELSEWHERE)
                        .rightOf(null))
                .contains(Right.ADMIN);
    }

    @Test
    void eachCredentialHasItsRightAndOnlyUnderItsScheme() {
        AccessSettings access = AccessSettings.parse(
                Map.of("access.admin.credentials", TOKEN, "access.read.credentials", "me:a:b"), ELSEWHERE);

        assertThat(access.rightOf("bearer  " + TOKEN)).contains(Right.ADMIN);
        assertThat(access.rightOf("Basic bWU6YTpi")).contains(Right.READ);
        assertThat(Stream.of(null, "", "Bearer", "Bearer ", "Basic " + TOKEN, "Bearer bWU6YTpi", "Bearer 0123"))
                .allSatisfy(header -> assertThat(access.rightOf(header)).isEmpty());
        assertThat(access.toString()).doesNotContain(TOKEN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            access.admin.credentials | hunter2   | at least 16
            access.admin.credentials | ''        | at least 16
            access.admin.credentials | hunter2:  | at least 16
            access.read.credentials  | a:hunter2 | needs access.admin.credentials
            zookeeper.credentials    | hunter2   | a user, a colon
            tls.keystore.password    | hunter2   | or neither
            """)
    void aValueThatWouldNotGuardIsRefusedAndNotShown(String key, String value, String words) {
        assertThatThrownBy(() -> AccessSettings.parse(Map.of(key, value), "127.0.0.1"))
                .hasMessageContaining(words)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void filesThatHoldNoKeyOrCertificateAreNamed(@TempDir Path folder) throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "");

        assertThatThrownBy(() -> new Tls(text, "x").serving()).hasMessageContainingAll("notes.txt", "PKCS #12");
        assertThatThrownBy(() -> new Login(null, text).client()).hasMessageContaining("holds no certificate");
        assertThatThrownBy(() -> new Tls(folder.resolve("absent"), "x").serving())
                .hasMessageContaining("no such file");
    }
}
