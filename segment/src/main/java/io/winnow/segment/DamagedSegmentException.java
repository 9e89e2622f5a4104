package io.winnow.segment;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file is damaged, is not Parquet, or is not a segment with the columns asked for. Reading again cannot help. */
public final class DamagedSegmentException extends IOException {
    private static final long serialVersionUID = 1L;

    private final String file;
    private final String problem;

    public DamagedSegmentException(Path file, String problem, @Nullable Throwable cause) {
        super("Segment " + file + " is damaged: " + problem, cause);
        this.file = file.toString();
        this.problem = problem;
    }

    public String file() {
        return file;
    }

    /** A clause about the file, such as "it is encrypted". */
    public String problem() {
        return problem;
    }
}
