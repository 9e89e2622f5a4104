package io.winnow.segment.column;

import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** A page as it lies in a file: its header, then its compressed body. */
record EncodedPage(byte[] bytes, int uncompressedSize) {
    /** @param body starts with the compressed body that the header describes */
    static EncodedPage of(PageHeader header, byte[] body) {
        byte[] headerBytes = Thrift.bytes(header, Util::writePageHeader);
        byte[] page = new byte[headerBytes.length + header.getCompressed_page_size()];
        System.arraycopy(headerBytes, 0, page, 0, headerBytes.length);
        System.arraycopy(body, 0, page, headerBytes.length, header.getCompressed_page_size());
        return new EncodedPage(page, headerBytes.length + header.getUncompressed_page_size());
    }

    /** Still without its sizes and CRC. */
    static PageHeader dataHeader(int entries, Encoding encoding) {
        return new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
    }

    static int crc(byte[] data, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(data, offset, length);
        return (int) crc.getValue();
    }
}
