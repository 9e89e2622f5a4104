package io.winnow.simulation;

import io.winnow.cluster.wire.Feed;
import io.winnow.table.config.TableName;

/** Ways to break the product from outside, by which tests show that the checks can fail. */
interface Sabotage {
    Sabotage NONE = new Sabotage() {};

    /** Whether a history of this kind could show the harm. Others are passed over. */
    default boolean suits(Scenario scenario) {
        return true;
    }

    /** What a server is told in place of the log's feed. */
    default Feed feed(Feed honest) {
        return honest;
    }

    /** Runs on the leader in place of a generator run, which it may go on to make. */
    default void generate(Leading leader, TableName table, String taskType, Runnable honest) {
        honest.run();
    }
}
