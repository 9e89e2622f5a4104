package io.winnow.system.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A key for 127.0.0.1 that vouches for itself. */
public record Certificate(Path keyStore, Path pem) {
    public static final String PASSWORD = "keystore-password";

    public static Certificate in(Path folder) throws Exception {
        Path keyStore = folder.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                keyStore.toString()));
        command.addAll(List.of(
                ("-genkeypair -alias winnow -keyalg EC -dname CN=winnow -ext san=ip:127.0.0.1 -storepass " + PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        byte[] certificate = KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray())
                .getCertificate("winnow")
                .getEncoded();
        return new Certificate(
                keyStore,
                Files.writeString(
                        folder.resolve("ca.pem"),
                        "-----BEGIN CERTIFICATE-----\n"
                                + Base64.getMimeEncoder().encodeToString(certificate)
                                + "\n-----END CERTIFICATE-----\n"));
    }
}
