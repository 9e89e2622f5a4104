package io.winnow.controller.api;

import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Definitions;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pinot's query parameters on writes of tables and schemas. Each is honoured, or the answer says that it is not. */
public final class WriteOptions {
    private WriteOptions() {}

    public static final class OfTable {
        @QueryParam("validationTypesToSkip")
        @Nullable
        String validationTypesToSkip;

        /** Always in effect: deleting a table cancels its tasks, so none can hold up a new table of its name. */
        @QueryParam("ignoreActiveTasks")
        @Nullable
        String ignoreActiveTasks;

        /** Refuses a malformed value, so it is called before the write. */
        public List<String> warnings() {
            Params.flag("ignoreActiveTasks", ignoreActiveTasks);
            return Params.list(validationTypesToSkip).isEmpty()
                    ? List.of()
                    : List.of("validationTypesToSkip is not honoured: every check was made.");
        }
    }

    public static final class OfSchema {
        @QueryParam("force")
        @Nullable
        String force;

        /** Always in effect: stored segments are read under the latest schema. */
        @QueryParam("reload")
        @Nullable
        String reload;

        /** Refuses a malformed value, so it is called before the write. */
        Definitions.LeftOut leftOut() {
            Params.flag("reload", reload);
            return Params.flag("force", force) ? Definitions.LeftOut.DROPPED : Definitions.LeftOut.REFUSED;
        }
    }
}
