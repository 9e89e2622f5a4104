package io.winnow.s3;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.ObjectCannedACL;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.utils.Md5Utils;

/** The writing of one object, which appears whole or not at all. */
record Upload(S3Client client, S3Settings.Writing settings, Deadlines deadlines, S3Path path) {
    private static final int MAX_PARTS = 10_000;
    private static final String WRITE_ID = "winnow-write-id";
    private static final String BYTES = "application/octet-stream";

    void put(InputStream content) throws IOException {
        byte[] first = content.readNBytes(settings.partBytes());
        if (first.length < settings.partBytes()) {
            putWhole(request(), first);
        } else {
            putInParts(first, content);
        }
    }

    /** If the reply to a write is lost, its retry finds the key taken. The object's id tells by whom. */
    boolean putIfAbsent(byte[] content) throws IOException {
        String id = UUID.randomUUID().toString();
        try {
            putWhole(request().ifNoneMatch("*").metadata(Map.of(WRITE_ID, id)), content);
            return true;
        } catch (S3Failure failure) {
            if (!failure.isUnmetCondition()) {
                throw failure;
            }
        }
        return S3Failure.attempt(
                        "read",
                        path,
                        () -> client.headObject(
                                request -> request.bucket(path.bucket()).key(path.key())))
                .metadata()
                .containsValue(id);
    }

    private PutObjectRequest.Builder request() {
        return PutObjectRequest.builder()
                .bucket(path.bucket())
                .key(path.key())
                .serverSideEncryption(settings.encryption())
                .ssekmsKeyId(settings.kmsKeyId())
                .acl(acl());
    }

    private @Nullable ObjectCannedACL acl() {
        return settings.grantsBucketOwner() ? ObjectCannedACL.BUCKET_OWNER_FULL_CONTROL : null;
    }

    private void putWhole(PutObjectRequest.Builder request, byte[] content) throws IOException {
        request.contentMD5(Md5Utils.md5AsBase64(content)).overrideConfiguration(deadlines.forBytes(content.length));
        S3Failure.attempt("write", path, () -> client.putObject(request.build(), body(content, content.length)));
    }

    /** @param part full, and used again for each later part */
    private void putInParts(byte[] part, InputStream rest) throws IOException {
        String id = S3Failure.attempt(
                        "write",
                        path,
                        () -> client.createMultipartUpload(request -> request.bucket(path.bucket())
                                .key(path.key())
                                .contentType(BYTES)
                                .serverSideEncryption(settings.encryption())
                                .ssekmsKeyId(settings.kmsKeyId())
                                .acl(acl())))
                .uploadId();
        try {
            List<CompletedPart> parts = new ArrayList<>();
            for (int length = part.length; length > 0; length = rest.readNBytes(part, 0, part.length)) {
                parts.add(putPart(id, parts.size() + 1, part, length));
            }
            S3Failure.attempt(
                    "write",
                    path,
                    () -> client.completeMultipartUpload(request -> request.bucket(path.bucket())
                            .key(path.key())
                            .uploadId(id)
                            // Some stores copy the parts now.
                            .overrideConfiguration(deadlines.forBytes((long) parts.size() * part.length))
                            .multipartUpload(upload -> upload.parts(parts))));
        } catch (IOException | RuntimeException | Error failure) {
            abort(id, failure);
            throw failure;
        }
    }

    private CompletedPart putPart(String id, int number, byte[] part, int length) throws IOException {
        if (number > MAX_PARTS) {
            throw new S3Failure("write", path, "it has over 10,000 parts. Raise multiPartUploadPartSize.", null);
        }
        String md5 = Md5Utils.md5AsBase64(new ByteArrayInputStream(part, 0, length));
        String etag = S3Failure.attempt(
                        "write",
                        path,
                        () -> client.uploadPart(
                                request -> request.bucket(path.bucket())
                                        .key(path.key())
                                        .uploadId(id)
                                        .partNumber(number)
                                        .contentMD5(md5)
                                        .overrideConfiguration(deadlines.forBytes(length)),
                                body(part, length)))
                .eTag();
        return CompletedPart.builder().partNumber(number).eTag(etag).build();
    }

    /** Parts that are left are invisible, and paid for. The SDK sends nothing from an interrupted thread. */
    private void abort(String id, Throwable failure) {
        boolean interrupted = Thread.interrupted();
        try {
            client.abortMultipartUpload(
                    request -> request.bucket(path.bucket()).key(path.key()).uploadId(id));
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static RequestBody body(byte[] bytes, int length) {
        return RequestBody.fromContentProvider(() -> new ByteArrayInputStream(bytes, 0, length), length, BYTES);
    }
}
