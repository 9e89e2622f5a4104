/** Objects on S3, or on a store that speaks its protocol. Only {@code S3Path} and {@code S3Settings} work without the SDK. */
@NullMarked
package io.winnow.s3;

import org.jspecify.annotations.NullMarked;
