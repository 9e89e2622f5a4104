package io.winnow.segment.column;

import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.PageType;

/**
 * Reads a repeated column whose writer may have ended a page in the middle of a row. It decodes one page ahead, and
 * shows a row that goes on there as part of the page in which it began.
 */
public final class SplitRowsSource implements ColumnSource {
    private final StoredChunk chunk;
    private final PageScanner scanner;
    private final DecodedPage joined;
    private PageDecoder current;
    private PageDecoder ahead;
    private DecodedPage page;
    private byte[] body = new byte[0];
    private boolean started;
    private boolean hasAhead;
    private int joinedEntries;
    private int firstRow;
    private int endRow;

    public SplitRowsSource(StoredChunk chunk) {
        this.chunk = chunk;
        this.scanner = new PageScanner(chunk);
        this.current = new PageDecoder(chunk);
        this.ahead = new PageDecoder(chunk);
        this.joined = new DecodedPage(chunk.leaf());
        this.page = joined;
    }

    @Override
    public int seek(int row) throws IOException {
        while (row >= endRow) {
            if (!nextPage()) {
                throw scanner.damage("a column has fewer rows than its row group");
            }
        }
        return row - firstRow;
    }

    @Override
    public DecodedPage page() {
        return page;
    }

    @Override
    public int widestEntry() {
        return current.widestEntry();
    }

    @Override
    public void finish() throws IOException {
        seek(chunk.rows() - 1);
        if (hasAhead) {
            throw scanner.damage("a column has more rows than its row group");
        }
    }

    @Override
    public int fallbackPages() {
        return current.fallbackPages() + ahead.fallbackPages();
    }

    private boolean nextPage() throws IOException {
        if (!started) {
            started = true;
            if (readAhead() && ahead.page.firstEntries[0] > 0) {
                throw scanner.damage("a column starts in the middle of a row");
            }
        }
        if (!hasAhead) {
            return false;
        }
        PageDecoder spare = current;
        current = ahead;
        ahead = spare;
        page = current.page;
        boolean open = true;
        while (open && readAhead() && ahead.page.firstEntries[0] > 0) {
            join();
            open = ahead.page.rows == 0;
        }
        if (page == joined) {
            joined.index(joinedEntries);
        }
        if (page.rows > chunk.rows() - endRow) {
            throw scanner.damage("a column has more rows than its row group");
        }
        firstRow = endRow;
        endRow += page.rows;
        return true;
    }

    private boolean readAhead() throws IOException {
        hasAhead = false;
        while (!hasAhead && scanner.next()) {
            if (scanner.header().getType() == PageType.DICTIONARY_PAGE) {
                body = scanner.readBody(body);
                ahead.decodeDictionary(scanner.header(), body);
                ahead.shareDictionaryWith(current);
            } else if (scanner.isData() && scanner.entries() > 0) {
                body = scanner.readBody(body);
                ahead.decode(scanner.header(), body);
                hasAhead = true;
            }
        }
        return hasAhead;
    }

    private void join() {
        if (page != joined) {
            joinedEntries = 0;
            joined.values.clear();
            append(page, page.firstEntries[0], page.entries(), page.firstValues[0]);
            page = joined;
        }
        append(ahead.page, 0, ahead.page.firstEntries[0], 0);
    }

    private void append(DecodedPage source, int from, int to, int firstValue) {
        int needed = joinedEntries + to - from;
        if (joined.repetitions.length < needed) {
            joined.repetitions = Arrays.copyOf(joined.repetitions, needed + needed / 2);
            joined.definitions = Arrays.copyOf(joined.definitions, needed + needed / 2);
        }
        System.arraycopy(source.repetitions, from, joined.repetitions, joinedEntries, to - from);
        System.arraycopy(source.definitions, from, joined.definitions, joinedEntries, to - from);
        joinedEntries = needed;
        int value = firstValue;
        for (int entry = from; entry < to; entry++) {
            if (source.definitions[entry] == chunk.leaf().present()) {
                joined.values.add(source.values, source.locate(value++));
            }
        }
    }
}
