package io.winnow.ingest.parquet;

/** Text that the file marks as JSON. Inside a struct it is embedded, where a plain string would be quoted. */
public record JsonText(String text) {
    @Override
    public String toString() {
        return text;
    }
}
