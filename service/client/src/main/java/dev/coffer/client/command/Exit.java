package dev.coffer.client.command;

/** The exit codes, which scripts rely on. */
public final class Exit {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int USAGE = 2;
    public static final int PARTIAL = 3;
    public static final int UNREACHABLE = 4;
    public static final int TOKEN_REFUSED = 5;

    private Exit() {}
}
