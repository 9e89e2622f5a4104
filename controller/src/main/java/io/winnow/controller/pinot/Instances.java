package io.winnow.controller.pinot;

import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.zk.Coordination;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.constants.InstanceConstants.InstanceOperation;
import org.apache.helix.model.InstanceConfig;

/** Reads and edits Helix's instance configs. Each edit is one atomic update, so any controller may make it. */
public final class Instances {
    static final String DRAINED_TAG = "minion_drained";
    private static final String TAGS_BEFORE_DRAIN = "winnowTagsBeforeDrain";

    private final HelixManager helix;
    private final String host;

    /** @param host this controller's */
    public Instances(HelixManager helix, String host) {
        this.host = host;
        this.helix = helix;
    }

    /** By id. */
    public List<Instance> all() {
        return Coordination.call(() -> {
            HelixDataAccessor accessor = helix.getHelixDataAccessor();
            List<String> live = accessor.getChildNames(accessor.keyBuilder().liveInstances());
            List<InstanceConfig> configs =
                    accessor.getChildValues(accessor.keyBuilder().instanceConfigs(), false);
            return Stream.concat(
                            Stream.of(thisController()),
                            configs.stream().map(config -> describe(config, live.contains(config.getInstanceName()))))
                    .sorted(Comparator.comparing(Instance::id))
                    .toList();
        });
    }

    Instance get(String id) {
        return all().stream()
                .filter(instance -> instance.id().equals(id))
                .findFirst()
                .orElseThrow(() -> missing(id));
    }

    /** This also ends a drain: the operator has chosen the tags anew. */
    void setTags(String id, List<String> tags) {
        tags.stream().filter(Minions::isInternalTag).findFirst().ifPresent(tag -> {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, "The tag " + tag + " is reserved. Choose another.");
        });
        update(id, config -> {
            config.getRecord().getListFields().remove(TAGS_BEFORE_DRAIN);
            replaceTags(config, tags);
        });
    }

    void enable(String id) {
        update(id, config -> {
            config.setInstanceOperation(InstanceOperation.ENABLE);
            List<String> before = config.getRecord().getListFields().remove(TAGS_BEFORE_DRAIN);
            if (before != null) {
                replaceTags(config, before);
            }
        });
    }

    void disable(String id) {
        update(id, config -> config.setInstanceOperation(InstanceOperation.DISABLE));
    }

    /** Running attempts go on, because Helix knows them by the minion's own tag, which stays. */
    void drain(String id) {
        if (get(id).role() != Instance.Role.MINION) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "Only a minion can be drained, and " + id + " is not one.");
        }
        update(id, config -> {
            config.getRecord().getListFields().putIfAbsent(TAGS_BEFORE_DRAIN, Minions.operatorTags(config));
            replaceTags(config, List.of(DRAINED_TAG));
        });
    }

    void drop(String id) {
        if (get(id).live()) {
            throw new WinnowException(
                    ErrorCode.IN_USE,
                    "Failed to drop instance %s - Instance %1$s is still live. Stop it first.".formatted(id));
        }
        Coordination.call(() -> {
            helix.getClusterManagmentTool().dropInstance(helix.getClusterName(), new InstanceConfig(id));
            return id;
        });
    }

    private void update(String id, Consumer<InstanceConfig> edit) {
        if (get(id).role() == Instance.Role.CONTROLLER) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, id + " is a controller, which has no tags or state to change.");
        }
        boolean written = Coordination.call(() -> {
            HelixDataAccessor accessor = helix.getHelixDataAccessor();
            return accessor.getBaseDataAccessor()
                    .update(
                            accessor.keyBuilder().instanceConfig(id).getPath(),
                            current -> {
                                if (current == null) {
                                    throw missing(id);
                                }
                                InstanceConfig config = new InstanceConfig(current);
                                edit.accept(config);
                                return config.getRecord();
                            },
                            AccessOption.PERSISTENT);
        });
        if (!written) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, "ZooKeeper did not take the change to " + id + ". Try again.");
        }
    }

    /** Helix keeps no config for a controller. Its id ends with the port that it has bound. */
    private Instance thisController() {
        String id = helix.getInstanceName();
        String port = id.substring(id.lastIndexOf('_') + 1);
        URI url = URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
        return new Instance(id, Instance.Role.CONTROLLER, url, true, true, List.of("controller"));
    }

    private static Instance describe(InstanceConfig config, boolean live) {
        return new Instance(
                config.getInstanceName(),
                Minions.isMinion(config) ? Instance.Role.MINION : Instance.Role.SERVER,
                URI.create(config.getRecord().getSimpleField(Routing.URL_FIELD)),
                live,
                config.getInstanceEnabled(),
                Minions.operatorTags(config));
    }

    private static void replaceTags(InstanceConfig config, List<String> tags) {
        Minions.operatorTags(config).forEach(config::removeTag);
        tags.forEach(config::addTag);
    }

    private static WinnowException missing(String id) {
        return new WinnowException(ErrorCode.NOT_FOUND, "Instance " + id + " not found");
    }
}
