package io.winnow.cluster;

import io.winnow.spi.settings.Setting;

/** Where a cluster's Helix and Winnow data live in ZooKeeper. */
public record ClusterAddress(String zooKeeper, String name) {
    public static final String DEFAULT_ZOOKEEPER = "127.0.0.1:2181";

    /** Not Pinot's default, so that the two never mix in a ZooKeeper that they share. */
    public static final String DEFAULT_NAME = "WinnowCluster";

    /** How servers and minions name ZooKeeper; the controller has its own key. */
    public static final Setting<String> ZOOKEEPER = zooKeeperSetting("pinot.zk.server");

    public static final Setting<String> NAME = nameSetting("pinot.cluster.name");

    public static Setting<String> zooKeeperSetting(String key) {
        return Setting.text(key, "ZooKeeper's host:port list.").withDefault(DEFAULT_ZOOKEEPER);
    }

    public static Setting<String> nameSetting(String key) {
        return RoleProperties.identifier(key, "The Helix cluster's name.").withDefault(DEFAULT_NAME);
    }
}
