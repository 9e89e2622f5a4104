package io.winnow.s3;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** One version of an object. The SDK's retries end with the headers, so this one goes on where a connection broke. */
final class Download extends InputStream {
    private final S3Client client;
    private final S3Path path;
    private final String etag;
    private final long size;
    private ResponseInputStream<GetObjectResponse> body;
    private long position;
    private boolean closed;

    /** @param etag null for whichever version is there */
    Download(S3Client client, S3Path path, @Nullable String etag, long start) throws IOException {
        this.client = client;
        this.path = path;
        this.body = get(client, path, etag, start);
        this.etag = body.response().eTag();
        Long length = body.response().contentLength();
        this.size = length == null ? -1 : start + length;
        this.position = start;
    }

    private static ResponseInputStream<GetObjectResponse> get(
            S3Client client, S3Path path, @Nullable String etag, long start) throws IOException {
        ResponseInputStream<GetObjectResponse> body = S3Failure.attempt(
                "read",
                path,
                () -> client.getObject(request -> request.bucket(path.bucket())
                        .key(path.key())
                        .ifMatch(etag)
                        .range(start == 0 ? null : "bytes=" + start + "-")));
        if (start > 0 && body.response().contentRange() == null) {
            body.abort();
            throw new S3Failure("read", path, "the store ignores the Range header.", null);
        }
        return body;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (closed) {
            throw new S3Failure("read", path, "it has been closed.", null);
        }
        if (length == 0) {
            return 0;
        }
        for (int attempt = 1; position != size; attempt++) {
            try {
                int count = body.read(buffer, offset, length);
                if (count < 0 && position < size) {
                    throw new EOFException("the answer ended early");
                }
                position += Math.max(count, 0);
                return count;
            } catch (AbortedException interrupted) {
                throw new S3Failure("read", path, "the thread was interrupted.", interrupted);
            } catch (IOException broken) {
                body.abort();
                if (attempt == Clients.ATTEMPTS) {
                    throw new S3Failure("read", path, "the connection keeps breaking: " + broken.getMessage(), broken);
                }
                body = get(client, path, etag, position);
            }
        }
        return -1;
    }

    /** Closing the SDK's stream would read the rest of the object, to keep the connection. */
    @Override
    public void close() throws IOException {
        closed = true;
        if (position == size) {
            body.close();
        } else {
            body.abort();
        }
    }
}
