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
        return switch (scheme) {
            case "s3" -> new S3Remote(options);
            case "azure" -> new AzureRemote(options);
            case "gs" -> new GoogleRemote(options);
            case "sftp" -> new SftpRemote(options);
            case "webdav", "webdavs" -> new WebDavRemote(options);
            default -> throw new SetupException("This release has no " + scheme + ":// store.");
        };
    }
}
