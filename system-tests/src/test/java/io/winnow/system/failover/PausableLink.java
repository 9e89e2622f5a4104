package io.winnow.system.failover;

import io.winnow.cluster.Loop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** A TCP proxy on loopback. While it is paused, bytes wait and no connection closes, as for a stopped process. */
final class PausableLink implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool(Loop.threads("link"));
    private volatile CountDownLatch resumed = new CountDownLatch(0);

    PausableLink(String target) throws IOException {
        int port = Integer.parseInt(target.substring(target.indexOf(':') + 1));
        inBackground(() -> {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(InetAddress.getLoopbackAddress(), port);
                inBackground(() -> pump(near, far));
                inBackground(() -> pump(far, near));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    void pause() {
        resumed = new CountDownLatch(1);
    }

    void resume() {
        resumed.countDown();
    }

    /** Each job ends by throwing when its socket is closed. */
    private void inBackground(Callable<?> job) {
        threads.execute(new FutureTask<>(job));
    }

    private boolean pump(Socket from, Socket to) throws IOException, InterruptedException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[8_192];
            while (true) {
                int count = from.getInputStream().read(buffer);
                resumed.await();
                if (count < 0) {
                    return true;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
