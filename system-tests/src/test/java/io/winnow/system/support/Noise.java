package io.winnow.system.support;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;

/** Rows whose size on disk a test can foresee, because their payloads hardly compress. */
public final class Noise {
    private Noise() {}

    /** Keys are the prefix and a number. The same arguments give the same rows. */
    public static List<String> rows(String keyPrefix, int count, int payloadBytes) {
        Random random = new Random(keyPrefix.hashCode());
        List<String> rows = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            byte[] payload = new byte[payloadBytes];
            random.nextBytes(payload);
            rows.add(keyPrefix + index + ",1," + Base64.getEncoder().encodeToString(payload));
        }
        return rows;
    }
}
