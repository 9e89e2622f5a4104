package io.winnow.cluster.http;

import io.winnow.table.error.ErrorCode;

/** Pinot's error shape, with a stable code beside the status. */
public record ErrorBody(int code, String error, ErrorCode errorCode) {}
