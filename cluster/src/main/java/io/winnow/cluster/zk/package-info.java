/** ZooKeeper: the embedded server, the leader's fence and the logs' pointers. */
@NullMarked
package io.winnow.cluster.zk;

import org.jspecify.annotations.NullMarked;
