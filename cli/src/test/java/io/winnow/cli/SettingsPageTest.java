package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.MinionSettings;
import io.winnow.server.ServerSettings;
import io.winnow.spi.settings.Setting;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class SettingsPageTest {
    @Test
    void theCommittedPageIsCurrent() throws IOException {
        assertThat(Files.readString(Path.of("../docs/settings.md")))
                .withFailMessage("docs/settings.md is stale. Run: %s", SettingsPage.REGENERATE)
                .isEqualTo(SettingsPage.of(new Plugins(Plugins.builtIn())));
    }

    @Test
    void theCommandFailsIfThePageCannotBeWritten() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Surroundings surroundings =
                new Surroundings(InputStream.nullInputStream(), closed, err, Display.Kind.PIPE, Clock.systemUTC());

        assertThat(Main.run(surroundings, "settings", "--built-in")).isEqualTo(ExitCode.FAILED);
        assertThat(err.toString(UTF_8)).contains("Stream closed");
    }

    @Test
    void theSamplePropertiesAreHonoured() throws IOException {
        assertHonoured("start", LocalCluster.HONOURED);
        assertHonoured("zookeeper", ZooKeeperSettings.DECLARED);
        assertHonoured("controller", ControllerSettings.DECLARED);
        assertHonoured("server", ServerSettings.DECLARED);
        assertHonoured("minion", MinionSettings.DECLARED);
    }

    private static void assertHonoured(String command, List<Setting<?>> honoured) throws IOException {
        String text = Files.readString(Path.of("../distribution/conf", command + ".properties"));
        Properties sample = new Properties();
        sample.load(new StringReader(text.replaceAll("(?m)^#(?=\\w)", "")));

        assertThat(sample.stringPropertyNames())
                .isNotEmpty()
                .isSubsetOf(honoured.stream().map(Setting::key).toList());
        sample.forEach((key, value) -> RoleProperties.parse(honoured, Map.of((String) key, (String) value)));
    }
}
