package io.winnow.cluster.access;

import io.winnow.cluster.RoleProperties;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who may call a role, and how it calls the others. All roles have these properties.
 *
 * @param admins if there are none, anyone may do anything
 */
public record AccessSettings(
        List<Credential> admins,
        List<Credential> readers,
        boolean openHealth,
        @Nullable Tls tls,
        @Nullable Path caCerts,
        @Nullable ZooKeeperLogin zooKeeper) {
    public static final AccessSettings OPEN = new AccessSettings(List.of(), List.of(), false, null, null, null);

    public static final Setting<String> ADMINS = Setting.text(
            "access.admin.credentials",
            "Bearer tokens and USER:PASSWORD pairs that may do anything, with commas between. Roles send each other the first.");
    public static final Setting<String> READERS =
            Setting.text("access.read.credentials", "The same, for those who may only read.");
    public static final Setting<Boolean> ANONYMOUS = Setting.flag(
                    "access.allowAnonymous", "Lets a role listen beyond loopback with no credentials.")
            .withDefault("false");
    public static final Setting<Boolean> OPEN_HEALTH = Setting.flag(
                    "access.openHealth", "Lets /health answer without credentials, for load balancers and probes.")
            .withDefault("false");
    public static final Setting<Path> KEY_STORE =
            file("tls.keystore.path", "A PKCS #12 file with the role's key. With it, the port speaks only HTTPS.");
    public static final Setting<String> KEY_STORE_PASSWORD = Setting.text("tls.keystore.password", "Its password.");
    public static final Setting<Path> CA_CERTS = file(
            "tls.caCerts.path", "A PEM file of the certificates by which to trust other roles; the JVM's if not set.");

    public static final List<Setting<?>> DECLARED = List.of(
            ADMINS, READERS, ANONYMOUS, OPEN_HEALTH, KEY_STORE, KEY_STORE_PASSWORD, CA_CERTS, ZooKeeperLogin.SETTING);

    private static final Logger LOG = LoggerFactory.getLogger(AccessSettings.class);

    /** A role's own settings, and then these. */
    public static List<Setting<?>> after(List<Setting<?>> own) {
        return Stream.concat(own.stream(), DECLARED.stream()).toList();
    }

    /** @param host the address that the role will listen on */
    public static AccessSettings parse(Map<String, String> properties, String host) {
        TaskSettings values = RoleProperties.parse(DECLARED, properties);
        List<Credential> admins = credentials(values, ADMINS);
        List<Credential> readers = credentials(values, READERS);
        if (admins.isEmpty() && !readers.isEmpty()) {
            throw invalid(READERS.key() + " needs " + ADMINS.key() + ", by which the roles call each other.");
        }
        requireGuarded(host, !admins.isEmpty(), ADMINS, values);
        if (values.find(KEY_STORE).isPresent()
                != values.find(KEY_STORE_PASSWORD).isPresent()) {
            throw invalid("Set both " + KEY_STORE.key() + " and " + KEY_STORE_PASSWORD.key() + ", or neither.");
        }
        Tls tls = values.find(KEY_STORE)
                .map(file -> new Tls(file, values.get(KEY_STORE_PASSWORD)))
                .orElse(null);
        return new AccessSettings(
                admins,
                readers,
                values.get(OPEN_HEALTH),
                tls,
                values.find(CA_CERTS).orElse(null),
                ZooKeeperLogin.of(values));
    }

    /** Says where the credentials could be had by someone who has none. */
    public void warnOfLeaks(String host) {
        if (!admins.isEmpty() && tls == null && !isLoopback(host)) {
            LOG.warn("Credentials will cross the network in the clear. Set {} for TLS.", KEY_STORE.key());
        }
        if (!admins.isEmpty() && zooKeeper == null) {
            LOG.warn(
                    "Whoever can write to ZooKeeper can have the roles send their credentials elsewhere. Set {}.",
                    ZooKeeperLogin.SETTING.key());
        }
    }

    /** Refuses a port that is open to the network by oversight, and one that is said to be both open and guarded. */
    public static void requireGuarded(String host, boolean guarded, Setting<String> credentials, TaskSettings values) {
        if (guarded && values.get(ANONYMOUS)) {
            throw invalid("Set either " + credentials.key() + " or " + ANONYMOUS.key() + ", not both.");
        }
        if (!guarded && !values.get(ANONYMOUS) && !isLoopback(host)) {
            throw invalid("Anyone who can reach %s could read and delete every table. Set %s, or else %s=true."
                    .formatted(host, credentials.key(), ANONYMOUS.key()));
        }
    }

    /** By its text alone. Any other name could lead elsewhere by the next start. */
    public static boolean isLoopback(String host) {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|::1|(0:){7}1");
    }

    /** @param authorization the request's header */
    public Optional<Right> rightOf(@Nullable String authorization) {
        if (admins.isEmpty() || isAmong(admins, authorization)) {
            return Optional.of(Right.ADMIN);
        }
        return isAmong(readers, authorization) ? Optional.of(Right.READ) : Optional.empty();
    }

    /** How this role calls the others. */
    public Login login() {
        return new Login(admins.isEmpty() ? null : admins.get(0), caCerts);
    }

    private static boolean isAmong(List<Credential> credentials, @Nullable String authorization) {
        return authorization != null && credentials.stream().anyMatch(each -> each.matches(authorization));
    }

    /** An empty value is refused too: it is most likely a variable that was not set, and would open the port. */
    private static List<Credential> credentials(TaskSettings values, Setting<String> setting) {
        return values.find(setting).stream()
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .map(entry -> Credential.parse(entry.strip(), setting.key()))
                .toList();
    }

    private static Setting<Path> file(String key, String description) {
        return Setting.of(key, "file", description, text -> Path.of(text).toAbsolutePath());
    }

    private static WinnowException invalid(String message) {
        return new WinnowException(ErrorCode.INVALID_PROPERTY, message);
    }
}
