package io.winnow.ingest.read;

/** A JSON value that is kept as its text. Inside a struct it is embedded, where a plain string would be quoted. */
public record JsonText(String text) {
    @Override
    public String toString() {
        return text;
    }
}
