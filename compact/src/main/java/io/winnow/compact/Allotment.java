package io.winnow.compact;

import java.util.Arrays;

/**
 * Divides the threads among folders, which start in turn. Of the threads that are free, a folder gets its part of the
 * bytes that have not started, so a lone or dominant folder gets them all.
 */
final class Allotment {
    private final long[] bytes;
    private long waitingBytes;
    private int free;
    private int turn;

    /** @param bytes of each folder, in the order in which they start */
    Allotment(int threads, long[] bytes) {
        this.bytes = bytes.clone();
        this.waitingBytes = Arrays.stream(bytes).sum();
        this.free = threads;
    }

    /** Waits until the earlier folders have started and a thread is free. Returns how many this one has. */
    synchronized int take(int folder) throws InterruptedException {
        while (turn != folder || free == 0) {
            wait();
        }
        int threads = (int) Math.max(1, Math.round(free * ((double) bytes[folder] / waitingBytes)));
        free -= threads;
        waitingBytes -= bytes[folder];
        turn++;
        notifyAll();
        return threads;
    }

    synchronized void giveBack(int threads) {
        free += threads;
        notifyAll();
    }
}
