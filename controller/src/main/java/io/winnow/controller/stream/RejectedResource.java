package io.winnow.controller.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.api.Status;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.spi.data.TableType;
import io.winnow.stream.RejectedMessage;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Rejections;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/tables")
@Tag(name = "Streams")
@Produces(MediaType.APPLICATION_JSON)
public final class RejectedResource {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 10_000;

    /** An answer ends with the message that takes it past this, since it is built in memory. */
    private static final long MAX_BYTES = 8 << 20;

    private final Leadership leadership;
    private final DeepStore store;

    /**
     * @param number counts the table's rejected messages, from 1
     * @param text the value read as UTF-8, for people
     */
    record Shown(
            long number,
            String topic,
            @Nullable Integer partition,
            @Nullable Long offset,
            @Nullable Long timestampMs,
            Instant rejectedAt,
            String reason,
            @Nullable String keyBase64,
            @Nullable String valueBase64,
            @Nullable String text) {}

    /** @param next the {@code after} for the next page, if there is one */
    record Page(
            long total,
            long kept,
            List<Shown> messages,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long next) {}

    public RejectedResource(Leadership leadership, DeepStore store) {
        this.leadership = leadership;
        this.store = store;
    }

    @Operation(
            summary = "List the messages that did not become rows",
            description = "Oldest first, each with its offset, bytes and reason. after is a message's number.")
    @GET
    @Path("{name}/rejectedMessages")
    public Page list(
            @PathParam("name") String name,
            @QueryParam("after") @Nullable String afterText,
            @QueryParam("limit") @Nullable String limitText)
            throws IOException {
        long after = Params.number("after", afterText, 0, Long.MAX_VALUE).orElse(0L);
        long limit = Params.number("limit", limitText, 1, MAX_LIMIT).orElse((long) DEFAULT_LIMIT);
        Rejections all =
                table(leadership.catalog().log(name).state(), name).upkeep().rejections();
        List<Shown> shown = new ArrayList<>();
        long number = all.total() - all.kept();
        long bytes = 0;
        for (Rejections.File file : all.files()) {
            if (number + file.messages() <= after) {
                number += file.messages();
                continue;
            }
            for (RejectedMessage message : read(file)) {
                if (++number > after) {
                    shown.add(show(number, file, message));
                    bytes += message.size();
                    if (shown.size() >= limit || bytes >= MAX_BYTES) {
                        return new Page(all.total(), all.kept(), shown, number < all.total() ? number : null);
                    }
                }
            }
        }
        return new Page(all.total(), all.kept(), shown, null);
    }

    @Operation(summary = "Forget the rejected messages", description = "Their count stays. The sweeper deletes them.")
    @DELETE
    @Path("{name}/rejectedMessages")
    public Status clear(@PathParam("name") String name) {
        leadership
                .catalog()
                .log(name)
                .commit((state, now) -> new StreamSteps(TableRef.of(table(state, name)))
                        .clearRejections()
                        .decide(state, now));
        return new Status("The rejected messages of " + name + " are forgotten");
    }

    /** They outlast the table's stream. */
    private static TableState table(LogState state, String name) {
        return Tables.one(state, name, TableType.REALTIME);
    }

    private RejectedMessage[] read(Rejections.File file) throws IOException {
        try {
            return RejectedMessage.FORMAT.decode(store.read(file.key()), file.key());
        } catch (NoSuchFileException e) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, file.key() + " has gone from the deep store, as old ones do. Try again.", e);
        }
    }

    private static Shown show(long number, Rejections.File file, RejectedMessage message) {
        byte[] key = message.key();
        byte[] value = message.value();
        return new Shown(
                number,
                message.topic(),
                message.partition(),
                message.offset(),
                message.timestampMs(),
                file.at(),
                message.reason(),
                key == null ? null : Base64.getEncoder().encodeToString(key),
                value == null ? null : Base64.getEncoder().encodeToString(value),
                value == null ? null : new String(value, UTF_8));
    }
}
