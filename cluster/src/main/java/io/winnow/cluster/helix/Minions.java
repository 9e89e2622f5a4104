package io.winnow.cluster.helix;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.zk.Coordination;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.model.InstanceConfig;
import org.apache.helix.model.LiveInstance;

/** What minions say about themselves in their Helix instance configs. */
public final class Minions {
    /** The size of Helix's pool on a minion, which is Helix's default. The controller keeps each within its slots. */
    public static final int MAX_SLOTS = 40;

    private static final String OWN_TAG_PREFIX = "winnow_only_";
    private static final String SLOTS_FIELD = "winnowSlots";
    private static final String TASK_TYPES_FIELD = "winnowTaskTypes";

    /** @param enabled whether it may be given new subtasks */
    public record Live(
            String id, String session, boolean enabled, Set<String> tags, Set<String> taskTypes, int slots) {}

    private Minions() {}

    /** The tag that only this minion has, by which a Helix job is sent to it. */
    public static String ownTag(String instanceId) {
        return OWN_TAG_PREFIX + instanceId;
    }

    /** Whether Winnow depends on the tag, so that operators neither see nor remove it. */
    public static boolean isInternalTag(String tag) {
        return tag.startsWith(OWN_TAG_PREFIX) || tag.equals(HelixNames.SERVER_TAG);
    }

    /** All its tags but the internal ones. */
    public static List<String> operatorTags(InstanceConfig config) {
        return config.getTags().stream().filter(tag -> !isInternalTag(tag)).toList();
    }

    public static boolean isMinion(InstanceConfig config) {
        return config.getRecord().getListField(TASK_TYPES_FIELD) != null;
    }

    public static void advertise(InstanceConfig config, int slots, Set<String> taskTypes) {
        config.addTag(ownTag(config.getInstanceName()));
        config.setTargetTaskThreadPoolSize(MAX_SLOTS);
        config.getRecord().setIntField(SLOTS_FIELD, slots);
        config.getRecord().setListField(TASK_TYPES_FIELD, List.copyOf(taskTypes));
    }

    /** By id. */
    public static List<Live> live(HelixManager helix) {
        return Coordination.call(() -> {
            HelixDataAccessor accessor = helix.getHelixDataAccessor();
            Map<String, LiveInstance> sessions =
                    accessor.getChildValuesMap(accessor.keyBuilder().liveInstances(), true);
            List<InstanceConfig> configs =
                    accessor.getChildValues(accessor.keyBuilder().instanceConfigs(), true);
            return configs.stream()
                    .filter(config -> isMinion(config) && sessions.containsKey(config.getInstanceName()))
                    .map(config -> describe(config, requireNonNull(sessions.get(config.getInstanceName()))))
                    .sorted(Comparator.comparing(Live::id))
                    .toList();
        });
    }

    private static Live describe(InstanceConfig config, LiveInstance session) {
        return new Live(
                config.getInstanceName(),
                session.getEphemeralOwner(),
                config.getInstanceEnabled(),
                new TreeSet<>(operatorTags(config)),
                Set.copyOf(config.getRecord().getListField(TASK_TYPES_FIELD)),
                config.getRecord().getIntField(SLOTS_FIELD, 1));
    }
}
