package dev.coffer.server.setup;

import dev.coffer.error.SetupException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.azure.AzureRemote;
import dev.coffer.remote.google.GoogleRemote;
import dev.coffer.remote.s3.S3Remote;
import dev.coffer.remote.sftp.SftpRemote;
import dev.coffer.remote.webdav.WebDavRemote;

/** Which class speaks which scheme. Only the one that is asked for is loaded, with its SDK. */
final class Protocols {
    private Protocols() {}

    static Remote connect(RemoteOptions options) {
        String scheme = options.url().getScheme();
        switch (scheme) {
            // Buckets of S3 and its likes
            case "s3" -> {
                return new S3Remote(options);
            }

            // Other buckets
            case "azure" -> {
                return new AzureRemote(options);
            }
            case "gs" -> {
                return new GoogleRemote(options);
            }

            // Folders on other hosts
            case "sftp" -> {
                return new SftpRemote(options);
            }
            case "webdav", "webdavs" -> {
                return new WebDavRemote(options);
            }

            default -> throw new SetupException("This release has no " + scheme + ":// store.");
        }
    }
}
