package io.winnow.segment.column;

import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;

/** Reads a stored chunk one page at a time, and passes over pages that hold no wanted row. */
public final class ChunkSource implements ColumnSource {
    private static final int UNKNOWN = -1;

    private final StoredChunk chunk;
    private final PageScanner scanner;
    private final PageDecoder decoder;
    private byte[] body = new byte[0];
    private boolean loaded;
    private boolean decoded;
    private int dataPages;
    /** The rows of the page last met are {@code [firstRow, endRow)}. */
    private int firstRow;

    private int endRow;

    public ChunkSource(StoredChunk chunk) {
        this.chunk = chunk;
        this.scanner = new PageScanner(chunk);
        this.decoder = new PageDecoder(chunk);
    }

    @Override
    public int seek(int row) throws IOException {
        if (row >= endRow) {
            locate(row);
        }
        if (!decoded) {
            decode();
            if (decoder.page.rows != endRow - firstRow) {
                throw scanner.damage("a page does not hold the rows that the offset index states");
            }
        }
        return row - firstRow;
    }

    /** Moves to the page of a row, and reads no more of it than it must. */
    void locate(int row) throws IOException {
        while (row >= endRow) {
            if (!nextPage()) {
                throw scanner.damage("a column has fewer rows than its row group");
            }
        }
    }

    int firstRow() {
        return firstRow;
    }

    int endRow() {
        return endRow;
    }

    /** The place of the current page among the data pages. */
    int pageNumber() {
        return dataPages - 1;
    }

    PageHeader header() {
        return scanner.header();
    }

    /** An array that starts with the current page's compressed body, whose CRC was checked. */
    byte[] body() throws IOException {
        if (!loaded) {
            body = scanner.readBody(body);
            loaded = true;
        }
        return body;
    }

    private void decode() throws IOException {
        decoder.decode(scanner.header(), body());
        decoded = true;
    }

    @Override
    public DecodedPage page() {
        return decoder.page;
    }

    @Override
    public int widestEntry() {
        return decoder.widestEntry();
    }

    @Override
    public void finish() throws IOException {
        boolean more = true;
        while (more) {
            more = nextPage();
        }
        if (endRow != chunk.rows()) {
            throw scanner.damage("a column has fewer rows than its row group");
        }
    }

    @Override
    public int fallbackPages() {
        return decoder.fallbackPages();
    }

    private boolean nextPage() throws IOException {
        if (!scanner.next()) {
            return false;
        }
        loaded = false;
        decoded = false;
        if (scanner.header().getType() == PageType.DICTIONARY_PAGE) {
            decoder.decodeDictionary(scanner.header(), body());
        } else if (scanner.isData()) {
            int rows = statedRows();
            if (rows == UNKNOWN) {
                decode();
                rows = decoder.page.rows;
            }
            if (rows < 0 || rows > chunk.rows() - endRow) {
                throw scanner.damage("a column has more rows than its row group");
            }
            dataPages++;
            firstRow = endRow;
            endRow += rows;
        }
        return true;
    }

    /** Pages are passed over on this count, so the header and the offset index have to agree on it. */
    private int statedRows() throws FormatException {
        OffsetIndex index = chunk.offsetIndex();
        if (index == null) {
            return chunk.leaf().isList() ? UNKNOWN : scanner.entries();
        }
        List<PageLocation> pages = index.getPage_locations();
        if (dataPages < pages.size() && pages.get(dataPages).getOffset() == scanner.position()) {
            long end = dataPages + 1 < pages.size() ? pages.get(dataPages + 1).getFirst_row_index() : chunk.rows();
            long rows = end - endRow;
            if (chunk.leaf().isList() ? rows >= 0 && rows <= scanner.entries() : rows == scanner.entries()) {
                return (int) rows;
            }
        }
        throw scanner.damage("the offset index does not match the pages");
    }
}
