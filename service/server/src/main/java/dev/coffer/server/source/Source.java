package dev.coffer.server.source;

import dev.coffer.server.task.Run;

/** A job's source, with settings that are valid and allowed. Making one touches nothing. */
interface Source {
    /** Returns only if all of it was read, and whatever produced it has succeeded. */
    Intake.Pulled pull(Intake intake);

    /** Says what answered, or throws. Reads no data, and runs no named command. */
    String test(Run run);
}
