package dev.coffer.server;

import dev.coffer.server.recover.Recover;
import java.util.Arrays;

/** The entry for the Windows launcher, which cannot take the command off its arguments without spoiling the others. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        String[] rest = Arrays.copyOfRange(args, 1, args.length);
        if (args[0].equals("recover")) {
            Recover.main(rest);
        } else {
            CofferServer.main(rest);
        }
    }
}
