package io.winnow.iceberg;

import io.winnow.segment.SegmentFooter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import io.winnow.table.partition.PartitionFunction;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.transforms.Transforms;

/**
 * Winnow's partitions as Iceberg's buckets. They agree for one function: Murmur3 with seed 0, of a string. Murmur is
 * another hash, and Winnow hashes a number by its text.
 */
record Buckets(Column column, int count) {
    static Optional<Buckets> of(Partitioning partitioning, Schema schema) {
        boolean alike = partitioning.function().equals(PartitionFunction.MURMUR3.canonicalName())
                && Integer.parseInt(partitioning.functionConfig().getOrDefault(PartitionFunction.SEED, "0")) == 0
                && partitioning.fieldIds().size() == 1
                && partitioning.count() > 1;
        return Optional.of(partitioning)
                .filter(unused -> alike)
                .map(chosen -> schema.field(chosen.fieldIds().get(0)).column())
                .filter(column -> column.type() == DataType.STRING && !column.multiValue())
                .map(column -> new Buckets(column, partitioning.count()));
    }

    /** Makes these buckets, or none, the table's partitioning, and returns that. */
    static PartitionSpec adopt(Optional<Buckets> buckets, Table table) {
        List<PartitionField> present = table.spec().fields();
        if (buckets.map(wanted -> present.size() == 1 && wanted.isField(present.get(0)))
                .orElse(present.isEmpty())) {
            return table.spec();
        }
        UpdatePartitionSpec update = table.updateSpec();
        present.forEach(field -> update.removeField(field.name()));
        buckets.ifPresent(wanted -> update.addField(Expressions.bucket(wanted.column.name(), wanted.count)));
        update.commit();
        return table.spec();
    }

    private boolean isField(PartitionField field) {
        return field.sourceId() == column.id() && field.transform().equals(Transforms.bucket(count));
    }

    /** Winnow routes a null to partition 0, and Iceberg to a partition of its own. */
    boolean holdsAllOf(SegmentFooter footer) {
        SegmentFooter.StoredColumn stored = footer.columns().get(column.id());
        return stored != null && stored.nulls().equals(OptionalLong.of(0));
    }
}
