/** A store on a host that speaks version 3 of SFTP. OpenSSH's extensions are used where they are offered. */
@NullMarked
package dev.coffer.remote.sftp;

import org.jspecify.annotations.NullMarked;
