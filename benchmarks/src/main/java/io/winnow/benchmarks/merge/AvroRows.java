package io.winnow.benchmarks.merge;

import io.winnow.segment.MergeInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** The merge as most Java programs would write it: parquet-java reads each row as a record, and writes the valid ones. */
final class AvroRows {
    private AvroRows() {}

    static void merge(List<MergeInput> inputs, Path output) throws IOException {
        Configuration hadoop = new Configuration();
        Schema schema;
        try (ParquetReader<GenericRecord> first = open(inputs.get(0), hadoop)) {
            schema = first.read().getSchema();
        }
        try (ParquetWriter<GenericRecord> writer = AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(output))
                .withSchema(schema)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .build()) {
            for (MergeInput input : inputs) {
                try (ParquetReader<GenericRecord> reader = open(input, hadoop)) {
                    int docId = 0;
                    for (GenericRecord row = reader.read(); row != null; row = reader.read()) {
                        if (input.validDocIds().contains(docId++)) {
                            writer.write(row);
                        }
                    }
                }
            }
        }
    }

    /** Through Hadoop's stream, since that of {@code LocalInputFile} can read a byte at a time. */
    private static ParquetReader<GenericRecord> open(MergeInput input, Configuration hadoop) throws IOException {
        return AvroParquetReader.<GenericRecord>builder(HadoopInputFile.fromPath(
                        new org.apache.hadoop.fs.Path(input.file().toUri()), hadoop))
                .usePageChecksumVerification(true)
                .build();
    }
}
