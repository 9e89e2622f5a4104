package io.winnow.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualLinksTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern CODE_SPAN = Pattern.compile("`[^`\n]*`");
    private static final Pattern RELATIVE_LINK = Pattern.compile("(?:]\\(|(?:src|href)=\")(?![a-z]+:)([^)\"\\s]+)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    @Test
    void everyRelativeLinkAndAnchorResolves() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("README.md"), ROOT.resolve("CONTRIBUTING.md")));
        try (Stream<Path> files =
                Stream.concat(Files.walk(ROOT.resolve("docs")), Files.walk(ROOT.resolve("examples")))) {
            files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
        }
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            brokenLinks(page).forEach(link -> broken.add(ROOT.relativize(page) + ": " + link));
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void missingFilesAndHeadingsAreFound(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("a.md"), """
                # A minion's `dataDir`
                ## [Twice](a.md)
                ## Twice
                [a](#a-minions-datadir) [b](a.md#twice-1) [c](https://example.com/b.md) `[d](code.md)`
                [`e`](b.md) [f](#comment) [g](a.md#twice-2) <img src="map.png">
                ```sh
                # Comment
                ```
                """);
        assertThat(brokenLinks(page)).containsExactly("b.md", "#comment", "a.md#twice-2", "map.png");
    }

    private static List<String> brokenLinks(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        for (String link : found(RELATIVE_LINK, CODE_SPAN.matcher(prose(page)).replaceAll(""))) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            if (!Files.exists(target) || parts.length == 2 && !anchors(target).contains(parts[1])) {
                broken.add(link);
            }
        }
        return broken;
    }

    /** As GitHub makes them. */
    private static Set<String> anchors(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        for (String heading : found(HEADING, prose(page))) {
            String first = heading.toLowerCase(Locale.ROOT)
                    .replaceAll("]\\([^)]*\\)|[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = first;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = first + "-" + repeat;
            }
        }
        return anchors;
    }

    private static String prose(Path page) throws IOException {
        return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    }

    private static List<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
