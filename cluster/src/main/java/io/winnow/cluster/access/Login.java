package io.winnow.cluster.access;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a caller of Winnow's routes brings along.
 *
 * @param caCerts a PEM file of the certificates to trust, in place of the JVM's
 */
public record Login(
        @Nullable Credential credential, @Nullable Path caCerts) {
    public static final Login NONE = new Login(null, null);

    public HttpClient.Builder client() {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
        return caCerts == null ? builder : builder.sslContext(Tls.trusting(caCerts));
    }

    public HttpRequest.Builder sign(HttpRequest.Builder request) {
        return credential == null ? request : request.setHeader("Authorization", credential.header());
    }
}
