package io.winnow.peers.pinot;

import java.util.List;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;

/** Workload W as a Pinot table with no index to build: columns of many values are raw and compressed by ZSTD. */
final class PinotTable {
    record Column(String name, DataType type, boolean isRaw) {}

    static final List<Column> COLUMNS = List.of(
            new Column("id", DataType.STRING, true),
            new Column("ts", DataType.LONG, true),
            new Column("version", DataType.LONG, false),
            new Column("channel", DataType.STRING, false),
            new Column("category", DataType.STRING, false),
            new Column("city", DataType.STRING, false),
            new Column("url", DataType.STRING, true),
            new Column("quantity", DataType.INT, false),
            new Column("account", DataType.INT, true),
            new Column("price", DataType.DOUBLE, true),
            new Column("score", DataType.DOUBLE, true),
            new Column("amount", DataType.LONG, true));

    private PinotTable() {}

    static Schema schema() {
        Schema.SchemaBuilder schema = new Schema.SchemaBuilder().setSchemaName("w");
        COLUMNS.forEach(column -> schema.addSingleValueDimension(column.name(), column.type()));
        return schema.build();
    }

    static TableConfig config() {
        List<String> raw =
                COLUMNS.stream().filter(Column::isRaw).map(Column::name).toList();
        return new TableConfigBuilder(TableType.OFFLINE)
                .setTableName("w")
                .setNullHandlingEnabled(true)
                .setNoDictionaryColumns(raw)
                .setFieldConfigList(raw.stream()
                        .map(name -> new FieldConfig.Builder(name)
                                .withEncodingType(FieldConfig.EncodingType.RAW)
                                .withCompressionCodec(FieldConfig.CompressionCodec.ZSTANDARD)
                                .build())
                        .toList())
                .build();
    }
}
