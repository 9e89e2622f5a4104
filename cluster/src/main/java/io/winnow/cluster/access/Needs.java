package io.winnow.cluster.access;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The right that a route needs, if that is not {@code READ} for a GET and {@code ADMIN} for any other verb. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Needs {
    Right value();
}
