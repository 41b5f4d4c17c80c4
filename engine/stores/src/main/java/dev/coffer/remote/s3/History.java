package dev.coffer.remote.s3;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.ObjectVersion;

/**
 * All that a versioned bucket has under one key.
 *
 * @param versions newest first
 * @param markers the ids of the delete markers
 */
record History(List<ObjectVersion> versions, List<String> markers) {
    /**
     * The version that is the object. Objects are written once, so that is the oldest, whatever was put over it. But a
     * later one with the same checksum is a repair's, for an original that has decayed.
     */
    Optional<ObjectVersion> object() {
        return versions.stream()
                .filter(version -> isTwin(version, versions.getLast()))
                .findFirst();
    }

    /** What must be locked. Were the oldest to go, junk might become the oldest. */
    List<String> essential() {
        return object().stream()
                .flatMap(object -> Stream.of(versions.getLast(), object))
                .map(ObjectVersion::versionId)
                .distinct()
                .toList();
    }

    /** Whether a program that does not read versions finds nothing under the key, or something else. */
    boolean isHidden() {
        return object().filter(object -> !Boolean.TRUE.equals(object.isLatest()))
                .isPresent();
    }

    private static boolean isTwin(ObjectVersion one, ObjectVersion other) {
        return Objects.equals(one.eTag(), other.eTag())
                && Objects.equals(one.size(), other.size())
                && Objects.equals(one.storageClassAsString(), other.storageClassAsString());
    }
}
