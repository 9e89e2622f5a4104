package io.winnow.cluster.wire;

import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;
import java.util.Map;

/** What a rewrite is held to before its commit. */
public enum Verification {
    CRC,
    CONTENT;

    public static final Setting<Verification> SETTING = Setting.choice(
                    "verify",
                    Verification.class,
                    "CRC checks files and row counts. CONTENT also reads the inputs and outputs again, compares them, and keeps a receipt.")
            .withDefault("CRC");

    public static Verification of(Map<String, String> settings) {
        return TaskSettings.parse(List.of(SETTING), settings).get(SETTING);
    }
}
