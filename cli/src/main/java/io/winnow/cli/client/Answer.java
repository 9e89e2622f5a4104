package io.winnow.cli.client;

import com.fasterxml.jackson.databind.JsonNode;

/** @param json all that the controller said, including what {@code value} has no field for */
public record Answer<T>(JsonNode json, T value) {}
