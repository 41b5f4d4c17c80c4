package dev.coffer.server.job;

import dev.coffer.progress.Progress;
import dev.coffer.server.api.NoteJson;
import dev.coffer.server.api.NotesJson;

/** Notes on paths, as the API shows them. */
public final class NoteView {
    private NoteView() {}

    /** Names are for those who may read the files; others get the count. */
    public static NotesJson toJson(Progress.Notes notes, boolean withNames) {
        return new NotesJson()
                .count(notes.count())
                .first(notes.first().stream()
                        .filter(note -> withNames)
                        .map(note -> new NoteJson().path(note.path()).message(note.message()))
                        .toList());
    }
}
