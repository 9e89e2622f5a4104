package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyHasherTest {
    /** From {@code openssl mac} with SIPHASH, size 16, c-rounds 1 and d-rounds 3. */
    @ParameterizedTest
    @CsvSource({
        "0, E77EBCB22788A5BEFD62DB6ADD303001",
        "1, FC6F370460D3EDA85E0573CC2B2FF063",
        "7, 10BCB49F50EFB7B9E39CC58C0CE9EE2C",
        "8, 040D25BFF007852D728DF2E8F560B41E",
        "9, 6BA184306CDF58489B03CDB525326D06",
        "15, 8A6E5EF10BE0D31196E104F1E000FACF",
        "16, D88B71AFF08C9B7A091A9CBF2BE6CB7B",
        "36, 94DBAEAD3FED7271FA46C4E5C1B4E570",
        "63, B12A5C5716F65D06949359B910C21456"
    })
    void agreesWithOpenSslWhateverSurroundsTheKey(int length, String expected) {
        KeyHasher hasher = new KeyHasher(new KeyHasher.Secret(0x0706050403020100L, 0x0f0e0d0c0b0a0908L));
        for (int margin = 0; margin < 10; margin++) {
            byte[] data = new byte[margin + length + margin];
            Arrays.fill(data, (byte) -1);
            for (int i = 0; i < length; i++) {
                data[margin + i] = (byte) (i * 37);
            }

            hasher.hash(data, margin, margin + length);

            ByteBuffer hash = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
            assertThat(hash.putLong(hasher.low()).putLong(hasher.high()).array())
                    .isEqualTo(HexFormat.of().parseHex(expected));
        }
    }

    @Test
    void eachSecretIsNew() {
        assertThat(KeyHasher.Secret.random()).isNotEqualTo(KeyHasher.Secret.random());
    }
}
