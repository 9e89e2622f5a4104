/** Credentials, rights and TLS, for the roles' ports and for ZooKeeper. */
@NullMarked
package io.winnow.cluster.access;

import org.jspecify.annotations.NullMarked;
