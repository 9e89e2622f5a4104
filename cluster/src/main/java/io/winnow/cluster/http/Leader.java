package io.winnow.cluster.http;

import java.net.URI;

/**
 * The controller that leads.
 *
 * @param term grows with every takeover, also by a controller that has restarted at the same address
 */
public record Leader(URI url, int term) {}
