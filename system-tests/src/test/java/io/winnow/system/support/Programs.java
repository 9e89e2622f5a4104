package io.winnow.system.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that a machine with only a JDK and Maven may lack. */
public final class Programs {
    private Programs() {}

    /** Without it the test is skipped, or fails under {@code -Dprograms.required=true}. */
    public static Path need(String program) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
        boolean installed = found.isPresent();
        if (Boolean.getBoolean("programs.required")) {
            assertThat(installed).as(program + " is on the PATH").isTrue();
        }
        assumeTrue(installed, program + " is not on the PATH");
        return found.orElseThrow();
    }
}
