package io.winnow.table.store;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.regex.Pattern;

/** What every deep store takes for a key. None leads out of the store. */
public final class Keys {
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9][\\w.-]*(/[A-Za-z0-9][\\w.-]*)*");

    private Keys() {}

    /** What other programs leave in a store, such as .DS_Store, is not ours to name or to delete. */
    public static boolean isKey(String text) {
        return KEY.matcher(text).matches();
    }

    public static String require(String key) {
        if (!isKey(key)) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, "\"" + key + "\" is not a key of the deep store.");
        }
        return key;
    }
}
