package io.winnow.controller.pinot;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.function.Supplier;

/** Refusals that Pinot leaves as unhandled exceptions. They keep its status of 500, and say what is wrong. */
final class Unhandled {
    private Unhandled() {}

    static WinnowException refusal(String message) {
        return new WinnowException(ErrorCode.INTERNAL, message);
    }

    /** The result, where finding nothing is such a refusal. */
    static <T> T ifMissing(Supplier<T> lookUp) {
        try {
            return lookUp.get();
        } catch (WinnowException e) {
            throw e.code() == ErrorCode.NOT_FOUND ? refusal(e.getMessage()) : e;
        }
    }
}
