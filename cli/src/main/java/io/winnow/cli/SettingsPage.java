package io.winnow.cli;

import io.winnow.cluster.Plugins;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.ControllerSettings;
import io.winnow.controller.policy.ClusterSettings;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.TableRule;
import io.winnow.minion.MinionSettings;
import io.winnow.server.ServerSettings;
import io.winnow.spi.settings.Setting;
import java.util.List;
import java.util.stream.Collectors;

/** The settings reference, from the declarations that also parse the values. */
final class SettingsPage {
    static final String REGENERATE = "bin/winnow settings --built-in > docs/settings.md";

    private static final String PAGE = """
            # Settings

            <!-- Generated from the declarations by: %s -->

            `bin/winnow settings` prints this page together with the settings of the installed [plugins](plugins.md).
            A period is written as `1d12h`, `30m` or `0s`, in any case, so `1M` is a minute.
            A size is written as `200MB` or `1.5G`, in powers of 1024.

            ## Properties

            These go in the file that `-c` names. A relative folder starts at the working folder.

            ### ZooKeeper

            %s
            ### Controller

            %s
            ### Server

            %s
            ### Minion

            %s
            ## Cluster configs

            %s
            These are written `<task type>.<key>`, or `<task type>.<minion tag>.<key>` for the minions of one tag:

            %s
            These are written `<task type>.<key>`, and give the type to [tables by pattern](choosing.md#tables-by-pattern):

            %s
            ## Task settings

            These go in a table's config, under `task.taskTypeConfigsMap.<task type>`.

            ### Every task type

            %s""";

    private SettingsPage() {}

    static String of(Plugins plugins) {
        String framework = PAGE.formatted(
                REGENERATE,
                table(ZooKeeperSettings.DECLARED),
                table(PluginSetup.withFolder(ControllerSettings.DECLARED)),
                table(ServerSettings.DECLARED),
                table(PluginSetup.withFolder(MinionSettings.DECLARED)),
                table(List.of(ClusterSettings.EXCLUDE_TABLES)),
                table(ClusterSettings.PER_TYPE),
                table(TableRule.DECLARED),
                table(CommonSettings.DECLARED));
        return plugins.types().stream()
                .map(type -> "\n### " + type + "\n\n" + table(plugins.get(type).settings()))
                .collect(Collectors.joining("", framework, ""));
    }

    private static String table(List<Setting<?>> settings) {
        if (settings.isEmpty()) {
            return "It has no settings of its own.\n";
        }
        return settings.stream()
                .map(setting -> "| %s | %s | %s | %s |\n"
                        .formatted(
                                code(setting.key()),
                                prose(setting.type()),
                                setting.defaultText().map(SettingsPage::code).orElse("not set"),
                                prose(setting.description())))
                .collect(Collectors.joining("", "| Key | Type | Default | Meaning |\n|---|---|---|---|\n", ""));
    }

    private static String code(String text) {
        return text.isEmpty() ? "empty" : "`" + text.replace("|", "\\|") + "`";
    }

    private static String prose(String text) {
        return text.replaceAll("\\s+", " ").replaceAll("[|<*]", "\\\\$0");
    }
}
