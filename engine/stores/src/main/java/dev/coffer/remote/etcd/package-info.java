/** The board of a cluster, in etcd. */
@NullMarked
package dev.coffer.remote.etcd;

import org.jspecify.annotations.NullMarked;
