package io.winnow.cluster.http;

import com.fasterxml.jackson.core.JacksonException;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.store.RemoteStoreException;
import jakarta.ws.rs.NotAllowedException;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one place where a failure becomes an answer. */
public final class ErrorMapper implements ExceptionMapper<Throwable> {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorMapper.class);

    @Override
    public Response toResponse(Throwable failure) {
        ErrorBody body = describe(failure);
        Response.ResponseBuilder response = Response.status(body.code())
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(body);
        if (failure instanceof NotAllowedException notAllowed) {
            response.allow(notAllowed.getResponse().getAllowedMethods());
        }
        return (body.errorCode().retryable() ? response.header(HttpHeaders.RETRY_AFTER, 1) : response).build();
    }

    public static ErrorBody describe(Throwable failure) {
        if (failure instanceof WinnowException known) {
            return body(known.code(), known.getMessage());
        }
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        if (cause instanceof RemoteStoreException outage) {
            LOG.warn("A request failed: {}", outage.getMessage());
            return body(ErrorCode.NOT_READY, outage.getMessage() + ". Try again.");
        }
        if (cause instanceof IOException && String.valueOf(cause.getMessage()).contains("No space left on device")) {
            LOG.error("A request failed: {}", cause.toString());
            return body(
                    ErrorCode.NOT_READY, "A disk is full, so the request was refused. Free some space, and try again.");
        }
        if (failure instanceof NotFoundException) {
            return body(ErrorCode.NOT_FOUND, "There is no such route. The manual's API page lists them.");
        }
        if (failure instanceof WebApplicationException refused
                && refused.getResponse().getStatus() < 500) {
            Response.StatusType status = refused.getResponse().getStatusInfo();
            return new ErrorBody(
                    status.getStatusCode(),
                    status.getReasonPhrase()
                            + ". Check the method, the headers and the body against the manual's API page.",
                    ErrorCode.INVALID_REQUEST);
        }
        if (failure instanceof JacksonException) {
            return body(
                    ErrorCode.INVALID_REQUEST,
                    "The body is not the JSON that this route takes. See the manual's API page.");
        }
        LOG.error("A request failed", failure);
        return body(ErrorCode.INTERNAL, "The request failed: " + failure + ". The log has the details.");
    }

    private static ErrorBody body(ErrorCode code, String message) {
        return new ErrorBody(code.httpStatus(), message, code);
    }
}
