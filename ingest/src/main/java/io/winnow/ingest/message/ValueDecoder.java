package io.winnow.ingest.message;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.Refusals;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Skips a message with no value, and makes every failure a refusal: a message that stops its consumer does so for ever. */
abstract class ValueDecoder implements MessageDecoder {
    /** A zero and the id of a schema. */
    private static final int REGISTRY_PREFIX_BYTES = 5;

    @Override
    public final List<@Nullable Object[]> decode(byte @Nullable [] key, byte @Nullable [] value) {
        if (value == null || value.length == 0) {
            return List.of();
        }
        try {
            return rows(key, value);
        } catch (IOException | RuntimeException e) {
            if (value.length >= REGISTRY_PREFIX_BYTES && value[0] == 0 && value[1] == 0) {
                throw refusal("The message starts with zero bytes, as a schema registry's serializers write it. Those"
                        + " cannot be read: produce plain JSON or CSV.");
            }
            if (e instanceof WinnowException refusal) {
                throw refusal;
            }
            if (e instanceof BadValueException bad) {
                throw bad.at("The message");
            }
            throw new WinnowException(
                    ErrorCode.INVALID_ROW,
                    "The message cannot be read: " + Refusals.shorten(String.valueOf(e.getMessage()), 200) + ".",
                    e);
        }
    }

    abstract List<@Nullable Object[]> rows(byte @Nullable [] key, byte[] value) throws IOException;

    static WinnowException refusal(String message) {
        return new WinnowException(ErrorCode.INVALID_ROW, message);
    }

    static boolean isAllNulls(@Nullable Object[] row) {
        for (Object value : row) {
            if (value != null) {
                return false;
            }
        }
        return true;
    }
}
