package io.winnow.ingest.parquet;

import io.winnow.ingest.read.Limits;

/** Counts a row while it is assembled: a few bytes of Parquet can stand for any number of values. */
final class RowBudget {
    private long row;
    private long length;
    private long items;

    void startRow() {
        row++;
        length = 0;
        items = 0;
    }

    void addText(int characters) {
        length += characters;
        if (length > Limits.ROW_LENGTH) {
            throw Limits.exceeded(position(), Limits.ROW_LENGTH, "characters");
        }
    }

    void addItem() {
        if (++items > Limits.ROW_ITEMS) {
            throw Limits.exceeded(position(), Limits.ROW_ITEMS, "items in lists and maps");
        }
    }

    String position() {
        return "Row " + row;
    }
}
