package io.winnow.minion;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;

/** An executor broke its contract. */
final class PluginFault {
    private PluginFault() {}

    static WinnowException because(String whatItDid) {
        return new WinnowException(ErrorCode.PLUGIN_FAULT, "The executor " + whatItDid + ". Fix the plugin.");
    }
}
