package io.winnow.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A process that has run to its end.
 *
 * @param peakMegabytes the most that it had resident, as Linux last reported it. NaN on other systems
 */
public record Fork(double seconds, double peakMegabytes, String output) {
    /** The launcher of this JVM. */
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final int POLL_MILLIS = 10;

    /** A JVM with this one's class path. */
    public static ProcessBuilder java(List<String> options, Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(JAVA);
        command.add("--enable-native-access=ALL-UNNAMED");
        command.add("-Dwinnow.log.level=WARN");
        command.addAll(options);
        command.add(main.getName());
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder;
    }

    /** Its standard error is this process's. */
    public static Fork run(ProcessBuilder builder) throws IOException, InterruptedException {
        Path output = Files.createTempFile("winnow-benchmark", ".out");
        long start = System.nanoTime();
        Process process = builder.redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            double peak = Double.NaN;
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                peak = peakMegabytes(process.pid(), peak);
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            if (process.exitValue() != 0) {
                throw new IOException(builder.command() + " ended with exit code " + process.exitValue());
            }
            return new Fork(seconds, peak, Files.readString(output));
        } finally {
            process.destroyForcibly();
            Files.delete(output);
        }
    }

    /** Of a process that is still running. */
    public static double peakMegabytes(long pid, double lastKnown) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .findFirst()
                    .orElse(lastKnown);
        } catch (IOException justEndedOrNotLinux) {
            return lastKnown;
        }
    }
}
