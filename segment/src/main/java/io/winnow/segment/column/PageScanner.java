package io.winnow.segment.column;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Walks a chunk from header to header. A page's body is read only on request, and then its CRC is checked. */
final class PageScanner {
    /** Enough unless a header holds statistics, as those of other writers may. */
    private static final int USUAL_HEADER_BYTES = 64;

    private final StoredChunk chunk;
    private final long end;
    private PageHeader header = new PageHeader();
    private long position;
    private long bodyPosition;

    PageScanner(StoredChunk chunk) {
        this.chunk = chunk;
        this.bodyPosition = StoredChunk.start(chunk.meta());
        this.end = bodyPosition + chunk.meta().getTotal_compressed_size();
    }

    boolean next() throws IOException {
        position = bodyPosition + header.getCompressed_page_size();
        if (position == end) {
            return false;
        }
        readHeader();
        // A header has no CRC, so its sizes are checked before anything is allocated for them.
        if (isOutside(header.getCompressed_page_size(), end - bodyPosition)
                || isOutside(header.getUncompressed_page_size(), chunk.meta().getTotal_uncompressed_size())
                || (isData() && isOutside(entries(), chunk.meta().getNum_values()))) {
            throw damage("a page header states more than its chunk holds");
        }
        return true;
    }

    private static boolean isOutside(int value, long limit) {
        return value < 0 || value > limit;
    }

    private void readHeader() throws IOException {
        for (long window = USUAL_HEADER_BYTES; ; window *= 16) {
            byte[] bytes = new byte[Math.toIntExact(Math.min(window, end - position))];
            chunk.source().read(position, bytes, bytes.length);
            ByteArrayInputStream in = new ByteArrayInputStream(bytes);
            try {
                header = Thrift.parse("a page header", in, Util::readPageHeader);
                bodyPosition = position + bytes.length - in.available();
                return;
            } catch (FormatException e) {
                if (window >= end - position) {
                    throw damage(String.valueOf(e.getMessage()));
                }
            }
        }
    }

    PageHeader header() {
        return header;
    }

    long position() {
        return position;
    }

    /** The size of the page, header included, if it were not compressed. */
    long uncompressedSize() {
        return bodyPosition - position + header.getUncompressed_page_size();
    }

    boolean isData() {
        return header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2;
    }

    int entries() {
        return header.getType() == PageType.DATA_PAGE
                ? header.getData_page_header().getNum_values()
                : header.getData_page_header_v2().getNum_values();
    }

    /** Returns the buffer, or a larger one, with the compressed body at its start. */
    byte[] readBody(byte[] buffer) throws IOException {
        int size = header.getCompressed_page_size();
        byte[] body = buffer.length >= size ? buffer : new byte[size + size / 8];
        chunk.source().read(bodyPosition, body, size);
        verify(body, 0);
        return body;
    }

    byte[] readWholePage() throws IOException {
        int headerSize = (int) (bodyPosition - position);
        byte[] page = new byte[headerSize + header.getCompressed_page_size()];
        chunk.source().read(position, page, page.length);
        verify(page, headerSize);
        return page;
    }

    private void verify(byte[] data, int offset) throws FormatException {
        if (header.isSetCrc() && header.getCrc() != EncodedPage.crc(data, offset, header.getCompressed_page_size())) {
            throw damage("a page fails its CRC");
        }
    }

    FormatException damage(String problem) {
        return new FormatException(problem + " (column " + chunk.leaf().name() + ", near byte " + position + ")");
    }
}
