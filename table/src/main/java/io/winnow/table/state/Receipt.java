package io.winnow.table.state;

import java.time.Instant;
import java.util.List;

/**
 * The answer to an append that had an idempotency key.
 *
 * @param fingerprint SHA-256 of the body, which a repeat must match
 */
public record Receipt(String fingerprint, long version, Instant committedAt, long rows, List<String> segments) {}
