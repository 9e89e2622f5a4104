package io.winnow.ingest.text;

import io.winnow.ingest.read.Limits;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A body's characters, decoded strictly, with a bound on how many one row may take.
 *
 * <p>It drives the decoder itself because an {@code InputStreamReader} drops the text before a bad byte, and with it
 * the line number.
 */
final class BodyText extends Reader {
    private static final int BUFFER_SIZE = 8192;
    private static final int LONG_LINES = 256 << 10;

    private final BOMInputStream body;
    private final ReadOptions options;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes;
    private final CharBuffer chars;
    private boolean ended;
    private long line = 1;
    private char previous;
    private long rowLine = 1;
    private long rowLength;

    BodyText(InputStream in, Charset declared, ReadOptions options) throws IOException {
        this.options = options;
        // A topic has one of these for each message, and clearing full buffers would cost more than reading it.
        int size = in instanceof ByteArrayInputStream ? Math.min(in.available(), BUFFER_SIZE - 8) + 8 : BUFFER_SIZE;
        bytes = ByteBuffer.allocate(size).flip();
        chars = CharBuffer.allocate(size).flip();
        body = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset named = options.charset() == null ? declared : Charset.forName(options.charset());
        decoder = (body.hasBOM() ? Charset.forName(body.getBOMCharsetName()) : named).newDecoder();
    }

    /** Starts the count of a row's length. Parsers read ahead, so it is exact only to within a buffer. */
    void startRow(long firstLine) {
        rowLine = firstLine;
        rowLength = 0;
    }

    /** The line of the next character. */
    long line() {
        return line;
    }

    void skipLines(int count) throws IOException {
        for (int skipped = 0; skipped < count && !readLines(1).isEmpty(); skipped++) {
            startRow(line);
        }
    }

    /** Up to this many lines, each with its line end, and fewer if they are long. */
    List<String> readLines(int count) throws IOException {
        List<String> lines = new ArrayList<>();
        StringBuilder current = new StringBuilder();
        char[] one = new char[1];
        long length = 0;
        while (lines.size() < count && length < LONG_LINES && read(one, 0, 1) > 0) {
            current.append(one[0]);
            if (one[0] == '\n' || (one[0] == '\r' && !isNext('\n'))) {
                lines.add(current.toString());
                length += current.length();
                current.setLength(0);
                startRow(line);
            }
        }
        if (!current.isEmpty()) {
            lines.add(current.toString());
        }
        return lines;
    }

    private boolean isNext(char character) throws IOException {
        return (chars.hasRemaining() || decode()) && chars.get(chars.position()) == character;
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        if (rowLength > Limits.ROW_LENGTH + BUFFER_SIZE) {
            throw Limits.exceeded(
                    "The row that starts on line " + rowLine,
                    Limits.ROW_LENGTH,
                    "characters. If it is not meant to be that long, look for a quote that is never closed");
        }
        if (!chars.hasRemaining() && !decode()) {
            return -1;
        }
        int count = Math.min(length, chars.remaining());
        chars.get(target, offset, count);
        for (int at = offset; at < offset + count; at++) {
            if (target[at] == '\r' || (target[at] == '\n' && previous != '\r')) {
                line++;
            }
            previous = target[at];
        }
        rowLength += count;
        return count;
    }

    /** A bad byte is reported only once everything before it has been read. */
    private boolean decode() throws IOException {
        chars.clear();
        CoderResult result = decoder.decode(bytes, chars, ended);
        while (chars.position() == 0 && result.isUnderflow() && !ended) {
            bytes.compact();
            int count = body.read(bytes.array(), bytes.position(), bytes.remaining());
            ended = count < 0;
            bytes.position(bytes.position() + Math.max(count, 0)).flip();
            result = decoder.decode(bytes, chars, ended);
        }
        chars.flip();
        if (result.isError() && !chars.hasRemaining()) {
            throw undecodable();
        }
        return chars.hasRemaining();
    }

    private WinnowException undecodable() {
        return new WinnowException(
                ErrorCode.INVALID_FILE,
                String.format(
                        Locale.ROOT,
                        "Line %d is not valid %s (byte 0x%02X). Save the file as UTF-8, or name its encoding, as in"
                                + " %s.%s",
                        line,
                        decoder.charset().name(),
                        bytes.get(bytes.position()),
                        options.spell("charset", "windows-1252"),
                        line == 1 ? " " + Advice.NOT_TEXT : ""));
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
