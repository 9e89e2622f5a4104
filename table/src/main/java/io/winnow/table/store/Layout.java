package io.winnow.table.store;

import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The keys of one log's files. Every file name starts with a version: a commit's or manifest's own, or, for a data
 * file, the version at which its writer began. The sweeper compares that with the floor.
 */
public record Layout(String logId) {
    private static final Pattern VERSIONED = Pattern.compile("/(\\d{12,18})[-.]");

    public String commitFolder() {
        return logId + "/log";
    }

    public String manifestFolder() {
        return logId + "/manifests";
    }

    public List<String> dataFolders() {
        return List.of(
                logId + "/segments", logId + "/snapshots", logId + "/moves", logId + "/rejected", icebergFolder());
    }

    public String icebergFolder() {
        return logId + "/iceberg";
    }

    /** Commits that may or may not have won the pointer. */
    public String proposal(long firstVersion, String id) {
        return commitFolder() + "/" + padded(firstVersion) + "-" + id + ".proposal";
    }

    /** Commits that won. */
    public String winner(long firstVersion) {
        return commitFolder() + "/" + padded(firstVersion) + ".commit";
    }

    public String manifest(long version) {
        return manifestFolder() + "/" + padded(version) + ".manifest";
    }

    public String segment(long beganAt, String id) {
        return logId + "/segments/" + padded(beganAt) + "-" + id + ".parquet";
    }

    public String snapshot(long beganAt, String id) {
        return logId + "/snapshots/" + padded(beganAt) + "-" + id + ".snapshot";
    }

    public String sources(long beganAt, String id) {
        return logId + "/moves/" + padded(beganAt) + "-" + id + ".sources";
    }

    public String rejected(long beganAt, String id) {
        return logId + "/rejected/" + padded(beganAt) + "-" + id + ".rejected";
    }

    public String iceberg(long beganAt, String name) {
        return icebergFolder() + "/" + padded(beganAt) + "-" + name;
    }

    /** Empty for a file that Winnow did not name. */
    public static OptionalLong versionOf(String key) {
        Matcher matcher = VERSIONED.matcher(key).region(Math.max(0, key.lastIndexOf('/')), key.length());
        return matcher.lookingAt() ? OptionalLong.of(Long.parseLong(matcher.group(1))) : OptionalLong.empty();
    }

    /** The older of the two newest manifests, or 0: nothing before it is ever read. */
    public static long baseVersion(List<String> manifestKeys) {
        List<String> whole =
                manifestKeys.stream().filter(key -> key.endsWith(".manifest")).toList();
        return whole.size() < 2 ? 0 : versionOf(whole.get(whole.size() - 2)).orElse(0);
    }

    private static String padded(long version) {
        String digits = Long.toString(version);
        return "0".repeat(Math.max(0, 12 - digits.length())) + digits;
    }
}
