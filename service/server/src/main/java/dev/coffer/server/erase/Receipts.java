package dev.coffer.server.erase;

import com.google.protobuf.ByteString;
import dev.coffer.erase.EraseReceipt;
import dev.coffer.server.api.EraseReceiptJson;
import dev.coffer.server.api.PlacesJson;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.TaskView;
import dev.coffer.server.task.WorkFailure;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Tells the outcome of an erase through its task. */
final class Receipts {
    private Receipts() {}

    static void report(EraseReceipt receipt, Run run) {
        run.report(toJson(receipt));
        if (receipt.erased().paths() + receipt.held().paths() == 0) {
            run.progress()
                    .notice(
                            ByteString.EMPTY,
                            "No snapshot has any of the paths. A path starts at the top of a snapshot; put **/ before it to look in every folder.");
        }
        if (receipt.sameContent().paths() > 0) {
            run.progress()
                    .notice(
                            ByteString.EMPTY,
                            "Other files have some of the same content, and keep those bytes. The receipt lists them as sameContent.");
        }
    }

    /** @param unreached says why, for each replica that has not carried the erase out */
    static void failIfAnyRemain(EraseReceipt receipt, Optional<Instant> lockedUntil, List<String> unreached, Run run) {
        Optional<String> locks = lockedUntil.map(until -> "Object Lock keeps the erased bytes in the store until "
                + until + ". The erase ends by itself after that.");
        boolean uploadsRemain = run.progress().problems().count() > 0;
        unreached.forEach(why -> run.progress().problem(ByteString.EMPTY, why));
        locks.ifPresent(why -> run.progress().problem(ByteString.EMPTY, why));
        if (receipt.held().snapshots() > 0) {
            throw new WorkFailure(
                    "Snapshots with a hold still have the paths; the receipt lists them. All else is erased. Release the holds, and erase again.");
        }
        if (uploadsRemain) {
            throw new WorkFailure(
                    "Unfinished uploads may still have the paths; the report lists them. All else is erased. Let them end or delete them, and erase again.");
        }
        if (locks.isPresent()) {
            throw new WorkFailure("No snapshot has the paths any more, but " + locks.get());
        }
        if (!unreached.isEmpty()) {
            throw new WorkFailure(
                    "The paths are erased here, but not in every replica. The server erases them there as soon as it can. "
                            + unreached.getFirst());
        }
    }

    static EraseReceiptJson toJson(EraseReceipt receipt) {
        return new EraseReceiptJson()
                .erased(toJson(receipt.erased()))
                .held(toJson(receipt.held()))
                .sameContent(toJson(receipt.sameContent()));
    }

    private static PlacesJson toJson(EraseReceipt.Tally tally) {
        return TaskView.toJson(tally.snapshots(), tally.paths(), tally.first());
    }
}
