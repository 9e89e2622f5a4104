package io.winnow.query.sql;

/**
 * What one query may use.
 *
 * @param memoryBytes all that its process may have resident
 */
public record SqlLimits(long memoryBytes, long spillBytes, int threads, long rows, long resultBytes) {
    long engineBytes() {
        return memoryBytes / 2;
    }

    long heapBytes() {
        return memoryBytes / 4;
    }

    SqlException outOfMemory() {
        return new SqlException(
                SqlError.LIMIT_EXCEEDED,
                "The query needs more than %d MB of memory, or %d MB of disk. Narrow it, or raise controller.query.memoryLimit or controller.query.spillLimit."
                        .formatted(memoryBytes >> 20, spillBytes >> 20));
    }
}
