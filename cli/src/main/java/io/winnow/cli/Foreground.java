package io.winnow.cli;

import java.util.concurrent.CountDownLatch;

/** Keeps a started role running until the process is told to end, and then stops it in order. */
final class Foreground {
    private Foreground() {}

    static void run(Runnable stop, String banner) throws InterruptedException {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            Logs.silenceLibraries();
                            stop.run();
                        },
                        "stop"));
        System.out.println(banner);
        new CountDownLatch(1).await();
    }
}
