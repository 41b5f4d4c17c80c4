/** The erase task, what it does about the server's own traces of a path, and the exclusions that it leaves. */
@NullMarked
package dev.coffer.server.erase;

import org.jspecify.annotations.NullMarked;
