package io.winnow.controller.files;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.text.ParseException;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.input.ProxyInputStream;
import org.glassfish.jersey.media.multipart.ContentDisposition;
import org.jspecify.annotations.Nullable;
import org.jvnet.mimepull.MIMEConfig;
import org.jvnet.mimepull.MIMEMessage;
import org.jvnet.mimepull.MIMEParsingException;
import org.jvnet.mimepull.MIMEPart;

/**
 * The one file of a multipart body, read as it arrives. Jersey's own reader would first copy the body, of any size, to
 * the system's temporary folder.
 *
 * @param name empty if the form gives none
 */
public record FormFile(String name, InputStream content) {
    /** How far the parser may read on without giving any of the file. All that it passes over stays in memory. */
    private static final int MAX_OTHER_BYTES = 1 << 20;

    /** The content does not end before the form is known to be whole, and to hold nothing else. */
    public static FormFile of(@Nullable MediaType type, InputStream body) {
        String boundary = type == null ? null : type.getParameters().get("boundary");
        if (boundary == null) {
            throw notOneFile(null);
        }
        Allowance allowance = new Allowance(body);
        MIMEConfig inMemory = new MIMEConfig();
        inMemory.setMemoryThreshold(-1);
        try {
            MIMEMessage form = new MIMEMessage(allowance, boundary, inMemory);
            MIMEPart part = form.getPart(0);
            return new FormFile(nameOf(part), new Content(form, part.readOnce(), allowance));
        } catch (MIMEParsingException | IllegalStateException e) {
            throw notOneFile(e);
        }
    }

    private static String nameOf(MIMEPart part) {
        List<String> headers = part.getHeader("Content-Disposition");
        try {
            return headers == null
                    ? ""
                    : Objects.toString(new ContentDisposition(headers.get(0), true).getFileName(), "");
        } catch (ParseException e) {
            throw notOneFile(e);
        }
    }

    private static WinnowException notOneFile(@Nullable Exception cause) {
        return new WinnowException(
                ErrorCode.INVALID_REQUEST,
                "The body must be a whole multipart form whose only part is the file. With curl: -F file=@rows.csv",
                cause);
    }

    private static final class Allowance extends ProxyInputStream {
        private long used;

        Allowance(InputStream body) {
            super(body);
        }

        @Override
        protected void afterRead(int count) {
            used += count;
            if (used > MAX_OTHER_BYTES) {
                throw notOneFile(null);
            }
        }
    }

    private static final class Content extends InputStream {
        private final MIMEMessage form;
        private final InputStream part;
        private final Allowance allowance;

        Content(MIMEMessage form, InputStream part, Allowance allowance) {
            this.form = form;
            this.part = part;
            this.allowance = allowance;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            allowance.used = 0;
            try {
                int count = part.read(buffer, offset, Math.min(length, MAX_OTHER_BYTES / 4));
                if (count < 0 && form.getAttachments().size() != 1) {
                    throw notOneFile(null);
                }
                return count;
            } catch (MIMEParsingException e) {
                throw notOneFile(e);
            }
        }
    }
}
