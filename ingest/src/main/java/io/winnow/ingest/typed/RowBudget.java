package io.winnow.ingest.typed;

import io.winnow.ingest.read.Limits;

/** Counts a row while it is assembled: a few bytes of Parquet or Avro can stand for any number of values. */
public final class RowBudget {
    private long row;
    private long length;
    private long items;

    public void startRow() {
        row++;
        length = 0;
        items = 0;
    }

    public void addText(int characters) {
        length += characters;
        if (length > Limits.ROW_LENGTH) {
            throw Limits.exceeded(position(), Limits.ROW_LENGTH, "characters");
        }
    }

    public void addItem() {
        if (++items > Limits.ROW_ITEMS) {
            throw Limits.exceeded(position(), Limits.ROW_ITEMS, "items in lists and maps");
        }
    }

    public String position() {
        return "Row " + row;
    }
}
