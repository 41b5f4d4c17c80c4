package dev.coffer.server.drill;

import dev.coffer.server.task.Run;

/** Where dumps of one kind are loaded. For one drill at a time. */
interface ScratchDatabase {
    /** Begins the name of all that drills make, and so of all that they may remove. */
    String PREFIX = "coffer_drill_";

    /** Throws a {@link WorkFailure} if it cannot be reached, or if a dump could do harm there. */
    void vet(Run run);

    /** Removes what any drill has made. */
    void clear(Run run);

    /**
     * Loads a dump and counts its rows.
     *
     * @param name begins the names of the databases that it makes
     * @throws BadDumpException if the dump is at fault; any other failure says nothing about it
     */
    RowCounts load(Dump dump, String name, Run run);
}
