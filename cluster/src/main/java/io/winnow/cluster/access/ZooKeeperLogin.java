package io.winnow.cluster.access;

import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestLoginModule;
import org.apache.zookeeper.server.auth.SASLAuthenticationProvider;
import org.jspecify.annotations.Nullable;

/**
 * The user that Winnow is to ZooKeeper, by SASL's DIGEST-MD5. Helix makes its own connections and takes no credentials
 * or ACL for them, so both are set for the whole process.
 */
public record ZooKeeperLogin(String user, String password) {
    public static final Setting<String> SETTING = Setting.text(
            "zookeeper.credentials",
            "USER:PASSWORD for ZooKeeper's SASL. Only that user may then use the cluster's znodes.");

    private static final Pattern FORM = Pattern.compile("([\\w.-]+):(.+)");

    /** Helix waits for SASL to end only if the module's name holds "Krb5LoginModule". With any other name it hangs. */
    public static final class DigestNotKrb5LoginModule extends DigestLoginModule {}

    public static @Nullable ZooKeeperLogin of(TaskSettings values) {
        Matcher given = values.find(SETTING).map(FORM::matcher).orElse(null);
        if (given != null && !given.matches()) {
            throw new WinnowException(
                    ErrorCode.INVALID_PROPERTY,
                    "The value of " + SETTING.key() + " is a user, a colon and a password.");
        }
        return given == null ? null : new ZooKeeperLogin(given.group(1), given.group(2));
    }

    public List<ACL> acl() {
        return new ArrayList<>(List.of(new ACL(ZooDefs.Perms.ALL, new Id("sasl", user))));
    }

    /** From now on, this process connects as the user, and creates znodes that only the user may touch. */
    public void useForClients() {
        System.setProperty("zookeeper.sasl.client.canonicalize.hostname", "false");
        install("Client", Map.of("username", user, "password", password));
        // It is the list that Helix passes to every create.
        ZooDefs.Ids.OPEN_ACL_UNSAFE.set(0, acl().get(0));
    }

    /** A server that this process starts from now on admits only the user. */
    public void useForServer() {
        System.setProperty("zookeeper.authProvider.sasl", SASLAuthenticationProvider.class.getName());
        System.setProperty("zookeeper.sessionRequireClientSASLAuth", "true");
        install("Server", Map.of("user_" + user, password));
    }

    private static void install(String section, Map<String, String> options) {
        // FIPS mode is on by default, and rules DIGEST-MD5 out.
        System.setProperty("zookeeper.fips-mode", "false");
        Configuration others = Configuration.getConfiguration();
        AppConfigurationEntry entry = new AppConfigurationEntry(
                DigestNotKrb5LoginModule.class.getName(),
                AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                options);
        Configuration.setConfiguration(new Configuration() {
            @Override
            public AppConfigurationEntry @Nullable [] getAppConfigurationEntry(String name) {
                return name.equals(section)
                        ? new AppConfigurationEntry[] {entry}
                        : others.getAppConfigurationEntry(name);
            }
        });
    }

    @Override
    public String toString() {
        return user;
    }
}
