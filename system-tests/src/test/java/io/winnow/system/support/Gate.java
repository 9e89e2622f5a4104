package io.winnow.system.support;

import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;

/** A point at which the product's threads wait until the test lets them go on. */
public final class Gate {
    private final CountDownLatch opened = new CountDownLatch(1);
    private volatile boolean reached;

    public void pass() throws InterruptedIOException {
        reached = true;
        try {
            opened.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted at a gate");
        }
    }

    public void awaitArrival() {
        Api.waitFor("a thread to reach the gate").until(() -> reached);
    }

    boolean isOpen() {
        return opened.getCount() == 0;
    }

    public void open() {
        opened.countDown();
    }
}
