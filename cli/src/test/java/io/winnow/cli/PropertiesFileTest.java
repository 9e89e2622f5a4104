package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class PropertiesFileTest {
    @TempDir
    Path folder;

    @Test
    void withoutTheOptionThereAreNoProperties() {
        assertThat(new PropertiesFile().read(ZooKeeperSettings.DECLARED)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "clientPort=7\nclientPortAddress=hôte\n",
                "\uFEFFclientPort=7\r\nclientPortAddress=hôte",
                "# note\n\n  clientPort = 7 \t\n! note\nclientPortAddress: hôte \n",
                "clientPort=6\nclientPortAddress=hô\\\n  te\nclientPort=7\n"
            })
    void readsTheWaysInWhichPeopleWriteIt(String text) throws IOException {
        ZooKeeperSettings settings = ZooKeeperSettings.parse(read(write(text + "\naccess.allowAnonymous=true", UTF_8)));

        assertThat(settings.port()).isEqualTo(7);
        assertThat(settings.host()).isEqualTo("hôte");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "ISO-8859-1"})
    void refusesOtherEncodings(String charset) throws IOException {
        String text = charset.startsWith("UTF") ? "clientPort=7\n" : "dataDir=données\n";
        assertRefused(write(text, Charset.forName(charset)), "it is not UTF-8");
    }

    @Test
    void refusesWhatIsNotAFile() {
        assertRefused(folder.resolve("absent.properties"), "there is no such file");
        assertRefused(folder, "it is a folder");
    }

    @Test
    void explainsABackslashThatStartsNoEscape() throws IOException {
        assertRefused(write("dataDir=C:\\users\\me\n", UTF_8), "backslash");
    }

    @Test
    void warnsOfEachKeyThatIsNotHonoured() throws IOException {
        assertThat(warningsOn("clientPort=7\n")).isEmpty();
        assertThat(warningsOn("clientPort=7\ntickTime=1\nclientport=8\n"))
                .singleElement()
                .asString()
                .endsWith(": clientport, tickTime");
    }

    private List<String> warningsOn(String text) throws IOException {
        Logger logger = (Logger) LoggerFactory.getLogger(PropertiesFile.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        try {
            read(write(text, UTF_8));
        } finally {
            logger.detachAppender(log);
        }
        return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    private Path write(String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve("role.properties"), text, charset);
    }

    private static Map<String, String> read(Path file) {
        PropertiesFile option = new PropertiesFile();
        option.file = file;
        return option.read(ZooKeeperSettings.DECLARED);
    }

    private static void assertRefused(Path file, String why) {
        assertThatThrownBy(() -> read(file))
                .hasMessageContainingAll(file.toString(), why)
                .isInstanceOfSatisfying(
                        WinnowException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_PROPERTY));
    }
}
