package io.winnow.controller;

import io.winnow.cluster.Parts;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.zk.Coordination;
import io.winnow.cluster.zk.FencedPointers;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Recovery;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rebuilds what ZooKeeper holds from the deep store. The next leader makes Helix's resources and workflows from that. */
public final class ClusterRecovery {
    /** @param controlsRestored whether the cluster configs come from the deep store's copy */
    public record Report(List<Recovery.Step> logs, boolean controlsRestored) {}

    private ClusterRecovery() {}

    /** Even a dry run creates the empty cluster, as starting a controller would. */
    public static Report run(ControllerSettings settings, Set<String> chosen, boolean dryRun) throws IOException {
        try (Parts parts = new Parts()) {
            Path scratch = parts.add(Scratch.under(settings.tempDir())).path();
            DeepStore store = settings.dataDir().open(parts, settings.s3(), scratch);
            Coordination coordination = parts.add(
                    Coordination.connect(settings.cluster(), settings.access().zooKeeper()));
            coordination.elected().ifPresent(leader -> {
                throw new WinnowException(
                        ErrorCode.IN_USE,
                        leader + " leads the cluster. Stop all controllers, and give a killed one 30 s to be noticed.");
            });
            Membership.createCluster(settings.cluster());
            FencedPointers pointers = coordination.beginTermWithoutLeader();
            Recovery recovery = new Recovery(store, pointers, chosen);
            List<Recovery.Step> steps = recovery.plan();
            Optional<ClusterControls> controls =
                    pointers.shared().read(ClusterControls.FORMAT).isEmpty()
                            ? ClusterControls.copyIn(store)
                            : Optional.empty();
            if (!dryRun) {
                controls.ifPresent(copy -> pointers.shared().write(ClusterControls.FORMAT, copy));
                for (Recovery.Step step : steps) {
                    recovery.apply(step);
                }
            }
            return new Report(steps, controls.isPresent());
        }
    }
}
