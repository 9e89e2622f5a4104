package io.winnow.chaos;

import io.winnow.cluster.Loop;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One role's way to the ZooKeepers. While it is cut, the role runs on and its session expires. */
final class Link implements Closeable {
    private final ServerSocket entrance = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final List<Integer> targets;
    private volatile boolean cut;

    Link(List<Integer> targets) throws IOException {
        this.targets = targets;
        Loop.threads("link").newThread(this::accept).start();
    }

    int port() {
        return entrance.getLocalPort();
    }

    void cut() {
        cut = true;
        open.forEach(this::end);
    }

    void mend() {
        cut = false;
    }

    private void accept() {
        for (int turn = port(); !entrance.isClosed(); turn++) {
            try {
                join(entrance.accept(), targets.get(turn % targets.size()));
            } catch (IOException closedOrRefused) {
                // The client tries again, and gets the next ZooKeeper.
            }
        }
    }

    private void join(Socket client, int port) throws IOException {
        open.add(client);
        try {
            if (cut) {
                throw new IOException("The link is cut");
            }
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            pump(client, server);
            pump(server, client);
        } catch (IOException e) {
            end(client);
            throw e;
        }
    }

    private void pump(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        Loop.threads("pump")
                .newThread(() -> {
                    try {
                        from.getInputStream().transferTo(to.getOutputStream());
                    } catch (IOException broken) {
                        // Both ends see it as they would see a broken network.
                    } finally {
                        end(from);
                        end(to);
                    }
                })
                .start();
    }

    private void end(Socket socket) {
        open.remove(socket);
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // It is closed all the same.
        }
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        cut();
    }
}
