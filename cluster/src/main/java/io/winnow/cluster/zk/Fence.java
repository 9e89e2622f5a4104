package io.winnow.cluster.zk;

import java.util.List;

/** Writes znodes all together or not at all, and only while no later term has begun. */
public interface Fence {
    /** @param exists whether the znode is to be replaced, and not created */
    @SuppressWarnings("ArrayRecordComponent")
    public record Write(String path, boolean exists, byte[] data) {}

    /** Returns false, and writes nothing, if a znode has appeared or gone since the caller looked. */
    boolean write(List<Write> writes);
}
