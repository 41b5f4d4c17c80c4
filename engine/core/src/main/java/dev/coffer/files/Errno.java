package dev.coffer.files;

import com.sun.jna.Native;
import java.util.function.LongSupplier;

/** Why a system call failed. */
final class Errno {
    static final int EPERM = 1;
    static final int ENOENT = 2;
    static final int EINTR = 4;
    static final int ENXIO = 6;
    static final int EAGAIN = 11;
    static final int EACCES = 13;
    static final int EEXIST = 17;
    static final int EINVAL = 22;
    static final int ENOSPC = 28;
    static final int ERANGE = 34;
    static final int ENOSYS = 38;
    static final int ENODATA = 61;
    static final int EOPNOTSUPP = 95;
    static final int EDQUOT = 122;

    private Errno() {}

    /** Of this thread's latest call. */
    static int last() {
        return Native.getLastError();
    }

    /** Makes a call, again if a signal broke it off. A negative result is a failure. */
    static long attempt(LongSupplier call) {
        long result = call.getAsLong();
        while (result < 0 && last() == EINTR) {
            result = call.getAsLong();
        }
        return result;
    }

    static long call(LongSupplier call) throws FileException {
        return check(attempt(call));
    }

    static long check(long result) throws FileException {
        if (result < 0) {
            throw failure(last());
        }
        return result;
    }

    static FileException failure(int number) {
        FileException.Kind kind = switch (number) {
            case ENOENT -> FileException.Kind.MISSING;
            case EEXIST -> FileException.Kind.EXISTS;
            case EPERM, EACCES -> FileException.Kind.DENIED;
            case ENOSYS, EOPNOTSUPP -> FileException.Kind.UNSUPPORTED;
            case ENOSPC, EDQUOT -> FileException.Kind.FULL;
            default -> FileException.Kind.OTHER;
        };
        return new FileException(kind, Libc.strerror(number));
    }
}
