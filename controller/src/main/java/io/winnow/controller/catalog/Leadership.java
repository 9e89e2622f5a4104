package io.winnow.controller.catalog;

import io.winnow.cluster.Loop;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.http.Forwarder;
import io.winnow.cluster.http.HttpTransport;
import io.winnow.cluster.http.Leader;
import io.winnow.cluster.zk.Coordination;
import io.winnow.cluster.zk.FencedPointers;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.helix.HelixManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether this controller leads. Each term has its own catalog, so nothing cached outlives the fence it was read under. */
public final class Leadership {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);

    private final HelixManager helix;
    private final Coordination coordination;
    private final URI url;
    private final HttpTransport transport;
    private final DeepStore store;
    private final Clock clock;
    private final List<Runnable> onNewTerm = new CopyOnWriteArrayList<>();
    private volatile @Nullable Term term;

    private record Term(FencedPointers pointers, Catalog catalog) {}

    public Leadership(
            HelixManager helix,
            Coordination coordination,
            URI url,
            HttpTransport transport,
            DeepStore store,
            Clock clock) {
        this.transport = transport;
        this.helix = helix;
        this.coordination = coordination;
        this.url = url;
        this.store = store;
        this.clock = clock;
    }

    /** Runs the action now, in case a term has begun, and whenever one begins. */
    public void onNewTerm(Runnable action) {
        onNewTerm.add(action);
        action.run();
    }

    /** Helix's leader begins a new term even if it had one: a stale rival may have raised the fence after it. */
    public void follow() throws IOException {
        Term current = term;
        if (!helix.isLeader()) {
            if (current != null) {
                LOG.info("This controller no longer leads");
            }
            term = null;
        } else if (current == null || !current.pointers().isCurrentTerm()) {
            FencedPointers pointers = coordination.beginTerm(url);
            Catalog catalog = new Catalog(store, pointers, pointers.shared(), pointers.fence(), clock);
            term = new Term(pointers, catalog);
            LOG.info("This controller leads the cluster");
            onNewTerm.forEach(Runnable::run);
            catalog.warnOfUnknownLogs();
        }
    }

    /** The fence is checked on every call, so that a deposed leader cannot answer from an old state. */
    public Catalog catalog() {
        Term current = term;
        if (current == null || !current.pointers().isCurrentTerm()) {
            throw new WinnowException(ErrorCode.NOT_READY, "The controllers are changing their leader. Try again.");
        }
        return current.catalog();
    }

    /** As of the last look at the election. It asks ZooKeeper nothing, so it is only for reporting. */
    public Optional<Catalog> knownCatalog() {
        return Optional.ofNullable(term).map(Term::catalog);
    }

    /** Throws unless tables can be created through this controller, which a standby does by way of the leader. */
    public void checkHealth() {
        if (term != null) {
            catalog();
        } else {
            forwarder().checkLeader();
        }
    }

    public Forwarder forwarder() {
        return new Forwarder(transport, () -> term != null, this::otherLeader);
    }

    /** The last term's address outlives its controller, and may be anyone's by now, so Helix must confirm it. */
    private Leader otherLeader() {
        Leader leader = coordination.currentTerm();
        if (leader.url().equals(url)
                || !coordination.elected().equals(Optional.of(Membership.instanceId("Controller", leader.url())))) {
            throw new WinnowException(ErrorCode.NOT_READY, "The controllers are electing a leader. Try again.");
        }
        return leader;
    }

    public Loop.Job whileLeading(Consumer<Catalog> job) {
        return () -> {
            if (term != null) {
                job.accept(catalog());
            }
        };
    }
}
