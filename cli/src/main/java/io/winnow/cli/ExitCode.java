package io.winnow.cli;

/** What the process tells its supervisor. */
final class ExitCode {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int BAD_USAGE = 2;

    /** The code of the JVM's own {@code -XX:+ExitOnOutOfMemoryError}. */
    static final int OUT_OF_MEMORY = 3;

    private ExitCode() {}
}
