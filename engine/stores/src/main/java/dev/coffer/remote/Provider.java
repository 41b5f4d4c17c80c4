package dev.coffer.remote;

/** Who keeps a store, which decides its defaults. */
public enum Provider {
    GENERIC,
    S3,
    B2,
    R2,
    WASABI,
    GCS,
    AZURE,
    FAT32
}
