package io.winnow.ingest.parquet;

import io.winnow.ingest.read.Limits;
import io.winnow.segment.io.ParquetFiles;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** Reads the footer of an uploaded file, or says why the file is not usable Parquet. */
final class Footers {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int SMALLEST_FILE = 12;

    private Footers() {}

    static ParquetMetadata read(Path path) throws IOException {
        checkFrame(path);
        try (ParquetFileReader reader = ParquetFiles.open(path)) {
            ParquetMetadata footer = reader.getFooter();
            if (footer.getFileMetaData().getSchema().getPaths().stream()
                    .anyMatch(names -> names.length > Limits.NESTING)) {
                throw tooDeep();
            }
            return footer;
        } catch (StackOverflowError e) {
            // The library reads a schema by recursion, before its depth can be checked.
            throw tooDeep();
        } catch (WinnowException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new WinnowException(
                    ErrorCode.INVALID_FILE, "The Parquet file's footer is damaged. Write the file again.", e);
        }
    }

    private static void checkFrame(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            String start = file.length() < MAGIC.length() ? "" : magic(file);
            if (start.equals(ENCRYPTED_MAGIC)) {
                throw invalid("The Parquet file is encrypted. Send it decrypted.");
            }
            if (!start.equals(MAGIC)) {
                throw invalid(
                        "The body is not a Parquet file: it does not start with PAR1. If it is compressed (gzip,"
                                + " zip), unpack it; if it is CSV, JSON or Avro, send it without a form and say so in the Content-Type.");
            }
            if (file.length() < SMALLEST_FILE) {
                throw cutOff();
            }
            file.seek(file.length() - Integer.BYTES - MAGIC.length());
            int footerBytes = Integer.reverseBytes(file.readInt());
            if (!magic(file).equals(MAGIC) || footerBytes > file.length() - SMALLEST_FILE) {
                throw cutOff();
            }
            if (footerBytes > Limits.PARQUET_FOOTER_BYTES) {
                throw Limits.exceeded("The Parquet file's footer", Limits.PARQUET_FOOTER_BYTES, "bytes");
            }
        }
    }

    private static String magic(RandomAccessFile file) throws IOException {
        byte[] bytes = new byte[MAGIC.length()];
        file.readFully(bytes);
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    private static WinnowException cutOff() {
        return invalid("The Parquet file does not end in a footer, so it was cut off or altered on the way. With curl,"
                + " send it with --data-binary, not -d.");
    }

    private static WinnowException tooDeep() {
        return Limits.exceeded("The nesting of the Parquet schema", Limits.NESTING, "levels");
    }

    private static WinnowException invalid(String message) {
        return new WinnowException(ErrorCode.INVALID_FILE, message);
    }
}
