package io.winnow.table.config;

/**
 * The table settings of Pinot that Winnow knows and does not act on. One that would change results is refused, and any
 * other gets a warning. Neither happens at Pinot's default, since its tools write every default out.
 */
final class UnhonouredSettings {
    private static final String NO_INDEXES =
            "segments are plain Parquet files, with encodings that Winnow chooses and no other indexes";
    private static final String NO_PLACEMENT =
            "every server may hold any partition, and every segment is in the deep store";
    private static final String NO_SCHEDULE = "rows are committed when they are sent";
    private static final String ONE_INDEX = "each server keeps whole keys in its own in-memory index";
    private static final String NO_TRANSFORMS = "remove it, and prepare the rows before sending them";

    private UnhonouredSettings() {}

    static void check(Section root, Section segments, Section indexes) {
        checkRoot(root);
        checkSegments(segments);
        checkIndexes(indexes);
        checkIngestion(root.section("ingestionConfig"));
    }

    static void checkUpsert(Section upsert) {
        upsert.ignoreUnless("hashFunction", ONE_INDEX, "NONE");
        upsert.ignore(ONE_INDEX, "metadataManagerClass", "metadataManagerConfigs");
        String alwaysPreloaded = "a server always starts from a snapshot";
        upsert.ignoreUnless("preload", alwaysPreloaded, "DEFAULT", "ENABLE");
        upsert.ignoreUnless("enablePreload", alwaysPreloaded, "true");
        upsert.ignore("no commit holds consumption up", "allowPartialUpsertConsumptionDuringCommit");
        upsert.ignore(
                "a replaced row never comes back, whenever its tombstone expires",
                "enableDeletedKeysCompactionConsistency");
        String oneVersion = "a read always sees exactly one version";
        upsert.ignoreUnless("consistencyMode", oneVersion, "NONE", "SYNC", "SNAPSHOT");
        upsert.ignoreUnless("upsertViewRefreshIntervalMs", oneVersion, "3000");
        upsert.ignoreUnless("newSegmentTrackingTimeMs", oneVersion, "10000");
    }

    private static void checkRoot(Section root) {
        root.accept("metadata", "description", "tags");
        root.ignoreUnless("tenants", NO_PLACEMENT, "DefaultTenant");
        root.ignore(
                NO_PLACEMENT,
                "instanceAssignmentConfigMap",
                "instancePartitionsMap",
                "segmentAssignmentConfigMap",
                "tierConfigs",
                "isDimTable",
                "dimensionTableConfig");
        root.ignoreUnless("routing", "a read gets each partition from one replica", "strictReplicaGroup");
        root.ignore("tables have no quotas or query settings of their own", "quota", "query");
        root.ignore(NO_INDEXES, "fieldConfigList", "tunerConfigs");

        // Pinot turns dedup on when the section has settings and does not say otherwise.
        Section dedup = root.section("dedupConfig");
        if (dedup.flag("dedupEnabled", root.isSet("dedupConfig"))) {
            throw root.unsupported(
                    "dedupConfig", "remove it; upsertConfig keeps the last row of each key, not the first");
        }
        dedup.keys().forEach(dedup::accept);
    }

    private static void checkSegments(Section segments) {
        // The schema's format gives the time column's unit, and a minion falls back on a server's copy unasked.
        segments.accept("timeType", "peerSegmentDownloadScheme");
        refuseRefresh(segments, "segmentPushType");
        segments.refuse("remove it, and encrypt the deep store itself", "crypterClassName");
        segments.ignore(NO_SCHEDULE, "segmentPushFrequency", "completionConfig");
        segments.ignoreUnless(
                "segmentAssignmentStrategy", NO_PLACEMENT, "BalanceNumSegmentAssignmentStrategy", "Balanced");
        segments.ignore(NO_PLACEMENT, "replicaGroupStrategyConfig", "minimizeDataMovement");
    }

    private static void checkIndexes(Section indexes) {
        indexes.refuse(NO_TRANSFORMS, "aggregateMetrics");
        indexes.accept("nullHandlingEnabled", "columnMajorSegmentBuilderEnabled");

        indexes.ignore("Winnow names segments itself", "segmentNameGeneratorType");
        indexes.ignoreUnless("loadMode", NO_INDEXES, "MMAP");
        indexes.ignoreUnless("rangeIndexVersion", NO_INDEXES, "1", "2");
        indexes.ignoreUnless("noDictionarySizeRatioThreshold", NO_INDEXES, "0.85");
        indexes.ignore(
                NO_INDEXES,
                "invertedIndexColumns",
                "rangeIndexColumns",
                "bloomFilterColumns",
                "bloomFilterConfigs",
                "jsonIndexColumns",
                "jsonIndexConfigs",
                "fstIndexType",
                "multiColumnTextIndexConfig",
                "starTreeIndexConfigs",
                "enableDefaultStarTree",
                "enableDynamicStarTreeCreation",
                "noDictionaryColumns",
                "noDictionaryConfig",
                "onHeapDictionaryColumns",
                "varLengthDictionaryColumns",
                "optimizeDictionary",
                "optimizeDictionaryForMetrics",
                "optimizeDictionaryType",
                "noDictionaryCardinalityRatioThreshold",
                "autoGeneratedInvertedIndex",
                "createInvertedIndexDuringSegmentGeneration",
                "segmentFormatVersion",
                "columnMinMaxValueGeneratorMode",
                "skipSegmentPreprocess",
                "tierOverwrites");
    }

    private static void checkIngestion(Section ingestion) {
        ingestion.refuse(
                NO_TRANSFORMS,
                "aggregationConfigs",
                "complexTypeConfig",
                "enrichmentConfigs",
                "schemaConformingTransformerConfig",
                "schemaConformingTransformerV2Config");
        ingestion.refuse("write false; a bad row refuses its whole batch", "continueOnError");
        ingestion.refuse("write false; any time that fits the column's format is accepted", "rowTimeValueCheck");
        ingestion.accept("segmentTimeValueCheck", "retryOnSegmentBuildPrecheckFailure");

        Section batch = ingestion.section("batchIngestionConfig");
        refuseRefresh(batch, "segmentIngestionType");
        batch.accept("consistentDataPush");
        batch.ignore(NO_SCHEDULE, "segmentIngestionFrequency");
    }

    private static void refuseRefresh(Section section, String key) {
        if (section.choice(key, "APPEND", "REFRESH").equals("REFRESH")) {
            throw section.unsupported(key, "write APPEND; a write adds rows and never replaces the table's");
        }
    }
}
