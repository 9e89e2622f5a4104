package io.winnow.server.fold;

/**
 * A key's 128-bit hash under a secret, which stands for the key. The index relies on digests being spread evenly, and
 * none may leave the process.
 */
public record KeyDigest(long high, long low) {}
