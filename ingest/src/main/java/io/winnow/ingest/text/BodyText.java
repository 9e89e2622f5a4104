package io.winnow.ingest.text;

import io.winnow.ingest.read.Limits;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A body's characters, decoded strictly, with a bound on how many one row may take.
 *
 * <p>A decoder that throws at a bad byte drops the text before it, and with it the line number. This one puts half a
 * surrogate pair in its place, which no valid text has alone.
 */
final class BodyText extends Reader {
    private static final int BUFFER_SIZE = 8192;
    private static final int LONG_LINES = 256 << 10;
    private static final char UNDECODABLE = Character.MAX_LOW_SURROGATE;

    private final ReadOptions options;
    private final Charset charset;
    private final PushbackReader chars;
    private long line = 1;
    private char previous;
    private long rowLine = 1;
    private long rowLength;

    BodyText(InputStream in, Charset declared, ReadOptions options) throws IOException {
        this.options = options;
        BOMInputStream body = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset named = options.charset() == null ? declared : Charset.forName(options.charset());
        charset = body.hasBOM() ? Charset.forName(body.getBOMCharsetName()) : named;
        chars = new PushbackReader(new InputStreamReader(
                body,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE))));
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
        int next = chars.read();
        if (next >= 0) {
            chars.unread(next);
        }
        return next == character;
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        if (rowLength > Limits.ROW_LENGTH + BUFFER_SIZE) {
            throw Limits.exceeded(
                    "The row that starts on line " + rowLine,
                    Limits.ROW_LENGTH,
                    "characters. If it is not meant to be that long, look for a quote that is never closed");
        }
        int count = chars.read(target, offset, Math.min(length, BUFFER_SIZE));
        if (count > 0) {
            scan(new String(target, offset, count));
            rowLength += count;
        }
        return count;
    }

    /** A string is searched many characters at a time, which more than pays for making it. */
    private void scan(String text) {
        int bad = text.indexOf(UNDECODABLE);
        while (bad >= 0 && Character.isHighSurrogate(before(text, bad))) {
            bad = text.indexOf(UNDECODABLE, bad + 1);
        }
        countLines(bad < 0 ? text : text.substring(0, bad));
        if (bad >= 0) {
            throw undecodable();
        }
        previous = text.charAt(text.length() - 1);
    }

    private void countLines(String text) {
        for (int at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
            line++;
        }
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            line += before(text, at) == '\r' ? 0 : 1;
        }
    }

    private char before(String text, int at) {
        return at == 0 ? previous : text.charAt(at - 1);
    }

    private WinnowException undecodable() {
        return new WinnowException(
                ErrorCode.INVALID_FILE,
                "Line " + line + " is not valid " + charset.name() + ". Save the file as UTF-8, or name its encoding,"
                        + " as in " + options.spell("charset", "windows-1252") + "."
                        + (line == 1 ? " " + Advice.NOT_TEXT : ""));
    }

    @Override
    public void close() throws IOException {
        chars.close();
    }
}
