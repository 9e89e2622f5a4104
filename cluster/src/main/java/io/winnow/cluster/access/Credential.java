package io.winnow.cluster.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Pattern;

/** A bearer token, or a user and password for basic auth. It never shows its text. */
public final class Credential {
    private static final Pattern TOKEN = Pattern.compile("[\\w.~+/=-]{16,}");
    private static final Pattern USER_AND_PASSWORD = Pattern.compile("[^:\\p{Cntrl}]+:\\P{Cntrl}+");

    private final String scheme;
    private final String value;

    private Credential(String scheme, String value) {
        this.scheme = scheme;
        this.value = value;
    }

    /** @param origin the property or option, for the message */
    public static Credential parse(String text, String origin) {
        if (USER_AND_PASSWORD.matcher(text).matches()) {
            return new Credential("Basic", Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
        }
        if (TOKEN.matcher(text).matches()) {
            return new Credential("Bearer", text);
        }
        throw new WinnowException(
                ErrorCode.INVALID_PROPERTY,
                "Each entry of " + origin + " is a user, a colon and a password, or else a token of at least 16"
                        + " letters and digits.");
    }

    /** The value of an {@code Authorization} header. */
    public String header() {
        return scheme + " " + value;
    }

    /** The time that this takes depends only on the length of what was sent. */
    boolean matches(String header) {
        String[] parts = header.strip().split(" +", 2);
        return parts.length == 2
                && parts[0].equalsIgnoreCase(scheme)
                && MessageDigest.isEqual(parts[1].getBytes(UTF_8), value.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return scheme + " *****";
    }
}
