package dev.coffer.files;

import com.google.protobuf.ByteString;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The C library of Linux on x86-64 and aarch64. Strings are bytes with a NUL at the end. */
final class Libc {
    private static final boolean ARM = Platform.isARM();

    static final int O_RDONLY = 0;
    static final int O_WRONLY = 01;
    static final int O_CREAT = 0100;
    static final int O_EXCL = 0200;
    static final int O_NOCTTY = 0400;
    static final int O_NONBLOCK = 04000;
    static final int O_DIRECTORY = ARM ? 040000 : 0200000;
    static final int O_NOFOLLOW = ARM ? 0100000 : 0400000;
    static final int O_NOATIME = 01000000;
    static final int O_CLOEXEC = 02000000;
    static final int O_PATH = 010000000;

    static final int AT_FDCWD = -100;
    static final int AT_SYMLINK_NOFOLLOW = 0x100;
    static final int AT_REMOVEDIR = 0x200;
    static final int AT_NO_AUTOMOUNT = 0x800;
    static final int AT_EMPTY_PATH = 0x1000;

    // Called by number, since older C libraries have no functions for them.
    static final long SYS_GETDENTS64 = ARM ? 61 : 217;
    static final long SYS_MKNODAT = ARM ? 33 : 259;
    static final long SYS_RENAMEAT2 = ARM ? 276 : 316;
    static final long SYS_STATX = ARM ? 291 : 332;

    static final int PATH_MAX = 4096;
    static final byte[] EMPTY_PATH = {0};

    static {
        Native.register(Libc.class, Platform.C_LIBRARY_NAME);
    }

    private Libc() {}

    static byte[] string(ByteString bytes) {
        byte[] terminated = new byte[bytes.size() + 1];
        bytes.copyTo(ByteBuffer.wrap(terminated));
        return terminated;
    }

    static ByteString stringAt(byte[] buffer, int start) {
        int end = start;
        while (buffer[end] != 0) {
            end++;
        }
        return ByteString.copyFrom(buffer, start, end - start);
    }

    static native long syscall(long number, long folder, byte[] buffer, long length);

    static native long syscall(long number, long folder, byte[] name, long mode, long device);

    static native long syscall(long number, long folder, byte[] name, long third, byte[] fourth, long fifth);

    static native long syscall(long number, long folder, byte[] name, long flags, long mask, byte[] result);

    static native int openat(int folder, byte[] name, int flags, int mode);

    static native int close(int descriptor);

    static native long pread(int file, byte[] buffer, long length, long position);

    static native long pwrite(int file, byte[] buffer, long length, long position);

    static native long lseek(int file, long position, int whence);

    static native int ftruncate(int file, long length);

    static native int fsync(int file);

    static native int syncfs(int file);

    static native void sync();

    static native @Nullable Pointer realpath(byte[] path, Pointer resolved);

    static native long readlinkat(int folder, byte[] name, byte[] buffer, long length);

    static native int mkdirat(int folder, byte[] name, int mode);

    static native int symlinkat(byte[] target, int folder, byte[] name);

    static native int linkat(int existingFolder, byte[] existingName, int folder, byte[] name, int flags);

    static native int renameat(int fromFolder, byte[] from, int toFolder, byte[] to);

    static native int unlinkat(int folder, byte[] name, int flags);

    static native int fchownat(int folder, byte[] name, int user, int group, int flags);

    static native int chmod(byte[] path, int mode);

    static native int fchmod(int file, int mode);

    static native int utimensat(int folder, byte[] name, long[] times, int flags);

    static native int futimens(int file, long[] times);

    static native long listxattr(byte[] path, byte[] buffer, long length);

    static native long flistxattr(int file, byte[] buffer, long length);

    static native long getxattr(byte[] path, byte[] name, byte[] buffer, long length);

    static native int setxattr(byte[] path, byte[] name, byte[] value, long length, int flags);

    static native int removexattr(byte[] path, byte[] name);

    static native int geteuid();

    static native int getpwuid_r(int number, Pointer record, Pointer buffer, long length, long[] found);

    static native int getgrgid_r(int number, Pointer record, Pointer buffer, long length, long[] found);

    static native int getpwnam_r(byte[] name, Pointer record, Pointer buffer, long length, long[] found);

    static native int getgrnam_r(byte[] name, Pointer record, Pointer buffer, long length, long[] found);

    static native String strerror(int number);
}
