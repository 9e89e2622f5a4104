package io.winnow.table.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * A resolved schema or config, and what the user should hear about it.
 *
 * @param unrecognizedProperties keys that are kept but mean nothing here, by JSON pointer, with their values
 * @param warnings settings that are understood but not honoured, one sentence each
 */
public record Parsed<T>(T value, Map<String, JsonNode> unrecognizedProperties, List<String> warnings) {}
