package io.winnow.controller.pinot;

import java.net.URI;
import java.util.List;

/**
 * A member of the cluster, live or not.
 *
 * @param tags the operator's, without those that Winnow depends on
 */
public record Instance(String id, Role role, URI url, boolean live, boolean enabled, List<String> tags) {
    public enum Role {
        CONTROLLER,
        SERVER,
        MINION
    }
}
