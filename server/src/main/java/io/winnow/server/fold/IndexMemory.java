package io.winnow.server.fold;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;

/**
 * The heap that the indexes of one server may take together. An index that would exceed it fails, and the server and
 * its other partitions go on. Thread-safe.
 */
public final class IndexMemory {
    private final long limit;
    private final String setting;
    private long used;

    /** @param setting the property that sets the limit, for the message */
    public IndexMemory(long limit, String setting) {
        this.limit = limit;
        this.setting = setting;
    }

    /** For a fold outside a server. */
    public static Share unlimited() {
        return new IndexMemory(Long.MAX_VALUE, "").newShare();
    }

    public Share newShare() {
        return new Share();
    }

    /** What one partition's index takes. A fold that replaces another takes over its share. */
    public final class Share {
        private volatile long bytes;
        private long refused;
        private boolean released;

        private Share() {}

        public long bytes() {
            return bytes;
        }

        /** Call it before a reload. It fails while the size that was last refused would be refused again. */
        public void restart() {
            synchronized (IndexMemory.this) {
                resize(refused);
                refused = 0;
                resize(0);
            }
        }

        /** For a partition that has left the server. A fold that is still at work fails, and so frees its index. */
        public void release() {
            synchronized (IndexMemory.this) {
                resize(0);
                released = true;
            }
        }

        /** A refusal empties the share, since a fold that fails is thrown away. */
        void resize(long wanted) {
            synchronized (IndexMemory.this) {
                if (released) {
                    if (wanted == 0) {
                        return;
                    }
                    throw new WinnowException(
                            ErrorCode.NOT_READY, "The partition has left this server. Ask another, or try again.");
                }
                used -= bytes;
                if (wanted > limit - used) {
                    bytes = 0;
                    refused = wanted;
                    throw new WinnowException(
                            ErrorCode.TOO_LARGE,
                            "The key indexes on this server would take more than their limit of " + limit
                                    + " bytes. Raise " + setting + ", which by default follows -Xmx, or add servers.");
                }
                used += wanted;
                bytes = wanted;
            }
        }
    }
}
