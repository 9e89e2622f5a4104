package io.winnow.cluster.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.store.RemoteStoreException;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorMapperTest {
    @Test
    void aRemoteStoresFailureAsksTheClientToTryAgain() {
        IOException outage = new RemoteStoreException("Cannot read s3://b/k: it is silent.", null);

        for (Exception failure : List.of(outage, new UncheckedIOException(outage))) {
            try (Response answer = new ErrorMapper().toResponse(failure)) {
                assertThat(answer.getEntity())
                        .isEqualTo(new ErrorBody(
                                503, "Cannot read s3://b/k: it is silent. Try again.", ErrorCode.NOT_READY));
            }
        }
    }
}
