package io.winnow.cluster.http;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import java.io.FilterInputStream;
import java.io.IOException;

/** A client that hangs up amid its body is no fault of this role. Further in, it would look like a failing disk. */
final class CutOffBodies implements ContainerRequestFilter {
    @Override
    public void filter(ContainerRequestContext request) {
        request.setEntityStream(new FilterInputStream(request.getEntityStream()) {
            @Override
            public int read() {
                try {
                    return in.read();
                } catch (IOException e) {
                    throw cutOff(e);
                }
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                try {
                    return in.read(buffer, offset, length);
                } catch (IOException e) {
                    throw cutOff(e);
                }
            }
        });
    }

    static WinnowException cutOff(IOException cause) {
        return new WinnowException(
                ErrorCode.INVALID_REQUEST, "The body did not arrive whole. Send the request again.", cause);
    }
}
