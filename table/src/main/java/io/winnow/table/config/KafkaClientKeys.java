package io.winnow.table.config;

import static java.util.Objects.requireNonNullElse;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The keys of a stream's map that go to the Kafka client. Whoever may write a table config must not thereby run code on
 * a server, so no key can name a class, a command or a login module other than Kafka's usual ones.
 */
final class KafkaClientKeys {
    static final String PREFIX = "stream.kafka.consumer.prop.";

    /** From these keys Pinot writes the key stores that the client then reads. */
    private static final String PINOT_TLS = "stream.kafka.ssl.";

    private static final String JAAS = "sasl.jaas.config";
    private static final String PROTOCOL = "security.protocol";
    private static final Set<String> OTHERS = Set.of(PROTOCOL, "client.rack", "client.dns.lookup");
    private static final Pattern RUNS_CODE =
            Pattern.compile(".*\\.(?:class|classes|cmd|providers|reporters)|config\\.providers\\..*");
    private static final String OAUTH = "org.apache.kafka.common.security.oauthbearer.";
    private static final Map<String, String> KNOWN_CLASSES =
            Map.of("sasl.login.callback.handler.class", OAUTH + "OAuthBearerLoginCallbackHandler");
    private static final Set<String> LOGIN_MODULES = Set.of(
            "org.apache.kafka.common.security.plain.PlainLoginModule",
            "org.apache.kafka.common.security.scram.ScramLoginModule",
            OAUTH + "OAuthBearerLoginModule",
            "com.sun.security.auth.module.Krb5LoginModule");

    /** Narrower than the client's own syntax: with no comments and one entry, the first word is the only module. */
    private static final Pattern JAAS_ENTRY =
            Pattern.compile("\\s*+([\\w.]++)\\s++(?i:required|requisite|sufficient|optional)"
                    + "(?:\\s++[\\w.-]++\\s*+=\\s*+"
                    + "(?:\"(?:[^\"\\\\\\r\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\r\\n]++|\\\\.)*+'|[\\w.$-]++))*+\\s*+;\\s*+");

    private KafkaClientKeys() {}

    static Map<String, String> parse(Section stream) {
        refusePinotsCertificates(stream);
        Map<String, String> properties = new TreeMap<>();
        for (String key : stream.keys()) {
            String name = key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : key;
            if (name.startsWith("stream.") || name.startsWith("realtime.")) {
                continue;
            }
            if (name.endsWith("serializer")) {
                stream.ignore("the table's decoder reads each message's bytes", key);
            } else if (RUNS_CODE.matcher(name).matches()) {
                if (stream.has(key)) {
                    properties.put(name, knownClass(stream, key, name));
                }
            } else if ((name.startsWith("sasl.") || name.startsWith("ssl.") || OTHERS.contains(name))
                    && isGiven(stream, key)) {
                String value = value(stream, key, name);
                if (!requireNonNullElse(properties.put(name, value), value).equals(value)) {
                    throw stream.invalid(key, name + " is set twice, with and without " + PREFIX + "; keep one");
                }
            }
        }
        return properties;
    }

    private static void refusePinotsCertificates(Section stream) {
        for (String key : stream.keys()) {
            if (key.startsWith(PINOT_TLS) && stream.has(key)) {
                // Not through the section, which would quote the start of a private key.
                throw new WinnowException(
                        ErrorCode.UNSUPPORTED_SETTING,
                        key + " is not supported. Give PEM text in Kafka's ssl.truststore.certificates,"
                                + " ssl.keystore.certificate.chain and ssl.keystore.key, and set ssl.truststore.type"
                                + " and ssl.keystore.type to PEM.");
            }
        }
    }

    private static String knownClass(Section stream, String key, String name) {
        String known = KNOWN_CLASSES.get(name);
        if (known == null || !known.equals(stream.text(key))) {
            throw stream.invalid(key, "a table config cannot name code for a server to run; remove it");
        }
        return known;
    }

    /**
     * Templates leave unused keys empty, and the client would look for a store at the empty path. Empty text does turn
     * off the check of the host's name, and may be the password of a store that is named.
     */
    private static boolean isGiven(Section stream, String key) {
        boolean mayBeEmpty = key.endsWith("ssl.endpoint.identification.algorithm")
                || (key.endsWith("store.password") && stream.has(key.replaceFirst("password$", "location")));
        return stream.has(key) || (mayBeEmpty && !stream.node(key).isNull());
    }

    private static String value(Section stream, String key, String name) {
        if (name.equals(PROTOCOL)) {
            return stream.choice(key, "PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL");
        }
        String value = requireNonNullElse(stream.text(key), "");
        if (name.equals(JAAS)) {
            Matcher entry = JAAS_ENTRY.matcher(value);
            if (!entry.matches()) {
                throw stream.invalid(
                        key, "expected a login module, the word required, its options in quotes, and one semicolon");
            }
            if (!LOGIN_MODULES.contains(entry.group(1))) {
                throw stream.invalid(
                        key,
                        "expected one of these login modules: "
                                + String.join(
                                        ", ", LOGIN_MODULES.stream().sorted().toList()));
            }
        }
        return value;
    }
}
