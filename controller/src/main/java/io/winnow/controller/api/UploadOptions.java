package io.winnow.controller.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.rows.Uploader;
import io.winnow.ingest.FileTypes;
import io.winnow.ingest.RowInput;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.CustomMap;
import io.winnow.table.commit.UploadSegment;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters and headers of Pinot's upload routes. */
public final class UploadOptions {
    private static final String CUSTOM_MAP = "Pinot-SegmentZKMetadataCustomMapModifier";

    private enum MapMode {
        UPDATE,
        REPLACE
    }

    @QueryParam("tableName")
    @Nullable
    String tableName;

    @QueryParam("tableType")
    @Nullable
    String tableType;

    @QueryParam("segmentName")
    @Nullable
    String segmentName;

    @QueryParam("allowRefresh")
    @DefaultValue("true")
    @Nullable
    String allowRefresh;

    @HeaderParam("If-Match")
    @Nullable
    String ifMatch;

    @HeaderParam("REFRESH_ONLY")
    @Nullable
    String refreshOnly;

    @HeaderParam("UPLOAD_TYPE")
    @Nullable
    String uploadType;

    @HeaderParam(CUSTOM_MAP)
    @Nullable
    String customMap;

    String table() {
        return Requests.required("tableName", tableName);
    }

    /** Where a name is two tables, Pinot means the OFFLINE one. */
    TableRef tableIn(LogState state) {
        return TableRef.of(Tables.all(
                        state,
                        table(),
                        Params.choice("tableType", tableType, TableType.class).orElse(null))
                .get(0));
    }

    /** @param fileName names the segment, less its extension, unless {@code segmentName} does */
    Uploader.Upload upload(@Nullable String fileName, RowInput input) {
        if (uploadType != null && !uploadType.equalsIgnoreCase("SEGMENT")) {
            throw new WinnowException(
                    ErrorCode.UNSUPPORTED_SETTING,
                    "UPLOAD_TYPE must be SEGMENT, since the controller fetches no URI. Send the file itself.");
        }
        String name = segmentName != null || fileName == null
                ? Requests.required("segmentName", segmentName)
                : FileTypes.stem(fileName);
        UploadSegment.Conditions conditions = new UploadSegment.Conditions(
                Params.flag("allowRefresh", allowRefresh),
                Params.flag("REFRESH_ONLY", refreshOnly),
                Params.number("If-Match", ifMatch, 0, Long.MAX_VALUE).orElse(null));
        return new Uploader.Upload(name, input, custom(), conditions);
    }

    private CustomMap custom() {
        if (customMap == null) {
            return CustomMap.NONE;
        }
        JsonNode modifier = Requests.only(
                ConfigJson.read(customMap.getBytes(UTF_8), ErrorCode.INVALID_REQUEST), List.of("mapModifyMode", "map"));
        MapMode mode = Params.choice(
                        "mapModifyMode",
                        Requests.text(modifier, "mapModifyMode").orElse(null),
                        MapMode.class)
                .orElse(MapMode.REPLACE);
        return new CustomMap(Requests.textMap(modifier.path("map"), CUSTOM_MAP + "'s map"), mode == MapMode.UPDATE);
    }
}
