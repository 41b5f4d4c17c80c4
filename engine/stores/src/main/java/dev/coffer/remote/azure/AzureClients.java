package dev.coffer.remote.azure;

import com.azure.core.credential.AzureSasCredential;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.blob.BlobUrlParts;
import com.azure.storage.blob.models.AccessTier;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import dev.coffer.error.SetupException;
import dev.coffer.remote.RemoteOptions;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the settings of an Azure store, and makes its client. */
final class AzureClients {
    /** The first that has the Cold tier. The SDK's newest is unknown to emulators, and at first to some regions. */
    private static final BlobServiceVersion VERSION = BlobServiceVersion.V2021_12_02;

    private static final List<AccessTier> TIERS =
            List.of(AccessTier.HOT, AccessTier.COOL, AccessTier.COLD, AccessTier.ARCHIVE);
    private static final Pattern SAS_TOKEN = Pattern.compile("\\??([\\w%=:.,+/&-]+&)?sig=[\\w%=:.,+/&-]+");

    private AzureClients() {}

    static BlobContainerClient container(RemoteOptions options) {
        String account = account(options);
        BlobContainerClientBuilder builder = new BlobContainerClientBuilder()
                .endpoint(endpoint(options.endpoint(), account))
                .containerName(containerName(options))
                .serviceVersion(VERSION)
                .retryOptions(new RequestRetryOptions(null, 1, (Duration) null, null, null, null))
                .addPolicy((context, next) -> next.process().flatMap(AzureFailures::refuseUnparsed))
                // Zero turns a timeout off, which leaves it to the watchdog.
                .httpClient(new JdkHttpClientBuilder()
                        .executor(Thread::startVirtualThread)
                        .connectionTimeout(options.stall())
                        .writeTimeout(Duration.ZERO)
                        .responseTimeout(Duration.ZERO)
                        .readTimeout(Duration.ZERO)
                        .build());
        String secret = secret(options);
        return (SAS_TOKEN.matcher(secret).matches()
                        ? builder.credential(new AzureSasCredential(secret))
                        : builder.credential(new StorageSharedKeyCredential(account, accountKey(secret, options))))
                .buildClient();
    }

    static @Nullable AccessTier tier(RemoteOptions options) {
        String name = options.storageClass();
        return name == null
                ? null
                : TIERS.stream()
                        .filter(tier -> tier.toString().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new SetupException(
                                options.setting("STORAGE_CLASS") + " must be Hot, Cool, Cold or Archive."));
    }

    private static String account(RemoteOptions options) {
        String account = options.user();
        if (account == null || !account.matches("[a-z0-9]{3,24}")) {
            throw new SetupException("Set %s to the name of the storage account: 3 to 24 small letters and digits."
                    .formatted(options.setting("USER")));
        }
        return account;
    }

    private static String containerName(RemoteOptions options) {
        String name = options.url().getAuthority();
        if (name == null || !name.matches("[a-z0-9][a-z0-9-]{1,61}[a-z0-9]")) {
            throw new SetupException(
                    options.setting("URL")
                            + " must be azure://container/folder. A container's name has 3 to 63 small letters, digits and hyphens.");
        }
        return name;
    }

    /** An emulator has the account in its path, and not in its host name. */
    static String endpoint(@Nullable URI given, String account) {
        if (given == null) {
            return "https://" + account + ".blob.core.windows.net";
        }
        String root = given.getScheme() + "://" + given.getRawAuthority();
        boolean accountInPath = BlobUrlParts.parse(root + "/" + account).getBlobContainerName() == null;
        return accountInPath ? root + "/" + account : root;
    }

    private static String secret(RemoteOptions options) {
        String secret = options.secret();
        if (secret == null) {
            throw new SetupException("Set %s to an account key or a SAS token.%s"
                    .formatted(
                            options.setting("SECRET"),
                            options.ambientCredentials() ? " Azure stores cannot use ambient credentials." : ""));
        }
        return secret.replace("\uFEFF", "").strip();
    }

    private static String accountKey(String secret, RemoteOptions options) {
        if (!secret.matches("([A-Za-z0-9+/]{4}){1,64}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")) {
            throw new SetupException(options.setting("SECRET")
                    + " must be an account key or a SAS token alone, not a connection string or a URL.");
        }
        return secret;
    }
}
