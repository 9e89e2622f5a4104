package io.winnow.table.error;

/** What went wrong, for programs. The names are public: answers carry them as {@code errorCode}. */
public enum ErrorCode {
    INVALID_REQUEST(400),
    INVALID_SCHEMA(400),
    INVALID_TABLE_CONFIG(400),
    INVALID_PROPERTY(400),
    /** The setting would change results, and this version cannot honour it. */
    UNSUPPORTED_SETTING(400),
    /** The change would alter the meaning of stored rows. */
    UNSAFE_CHANGE(400),
    INVALID_ROW(400),
    /** The body as a whole is not in the stated format. */
    INVALID_FILE(400),
    /** Credentials are missing or unknown. */
    UNAUTHORIZED(401),
    /** The credentials may only read, or another site's page sent the request. */
    FORBIDDEN(403),
    NOT_FOUND(404),
    ALREADY_EXISTS(409),
    /** The thing is still used by a table or a task. */
    IN_USE(409),
    /** The commit's conditions no longer hold. Nothing was changed. */
    COMMIT_REFUSED(409),
    /** The server has moved past the version asked for. */
    VERSION_GONE(410),
    /** The segment that an upload was to refresh is not there. */
    SEGMENT_GONE(410),
    /** {@code If-Match} names another CRC than the segment's. */
    PRECONDITION_FAILED(412),
    TOO_LARGE(413),
    UNSUPPORTED_FORMAT(415),
    IDEMPOTENCY_KEY_REUSED(422),
    CRC_MISMATCH(422),
    /** There was no room for the request, which was not read. */
    OVERLOADED(429),
    /** A plugin broke its contract. */
    PLUGIN_FAULT(500),
    /** Stored data is damaged or missing. */
    DAMAGED_STORE(500),
    /** Stored data is from a newer release. */
    NEWER_FORMAT(500),
    /** A rewrite's outputs do not hold what its inputs did. Nothing was committed. */
    CONTENT_MISMATCH(500),
    INTERNAL(500),
    NOT_READY(503),
    /** The commit may or may not have taken effect. Sending it again under the same id is harmless. */
    OUTCOME_UNKNOWN(503);

    private final int httpStatus;

    ErrorCode(int httpStatus) {
        this.httpStatus = httpStatus;
    }

    public int httpStatus() {
        return httpStatus;
    }

    /** Whether the same request may succeed shortly. */
    public boolean retryable() {
        return httpStatus == 503 || this == OVERLOADED;
    }
}
