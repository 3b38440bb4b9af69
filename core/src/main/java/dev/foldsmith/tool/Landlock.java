package dev.foldsmith.tool;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Linux's way for a thread to give up the file system, for itself and for each program that it starts. */
final class Landlock {
    private static final long CREATE_RULESET = 444;
    private static final long ADD_RULE = 445;
    private static final long RESTRICT_SELF = 446;
    private static final long ASK_VERSION = 1;
    private static final long PATH_BENEATH = 1;
    private static final long NO_NEW_PRIVILEGES = 38;
    private static final long SET_DUMPABLE = 4;
    private static final long DROP_CAPABILITY = 24;
    private static final long TRACE_ANY_PROCESS = 19;
    private static final long OPEN_AS_PATH = 0x200000;
    private static final long CLOSE_ON_EXEC = 0x80000;

    private static final long EXECUTE = 1;
    private static final long WRITE_FILE = 1 << 1;
    private static final long READ_FILE = 1 << 2;
    private static final long READ_FOLDER = 1 << 3;
    private static final long REMOVE = 3 << 4;
    private static final long MAKE_FILE_OR_FOLDER = 3 << 7;
    private static final long TRUNCATE = 1 << 14;

    /** How many rights each version knows, from the first. A right that goes unnamed stays allowed. */
    private static final List<Integer> RIGHTS = List.of(13, 14, 15);

    private Landlock() {}

    /** What may be done with a file, or with all that lies in a folder. */
    enum Access {
        RUN(EXECUTE | READ_FILE),
        READ(READ_FILE | READ_FOLDER),
        LIST(READ_FOLDER),
        WRITE(READ_FILE | READ_FOLDER | WRITE_FILE | REMOVE | MAKE_FILE_OR_FOLDER | TRUNCATE);

        private final long rights;

        Access(long rights) {
            this.rights = rights;
        }
    }

    /** Zero or less where the system has no Landlock. */
    static long version() {
        return System.getProperty("os.name").equals("Linux") ? call("syscall", CREATE_RULESET, 0, 0, ASK_VERSION) : 0;
    }

    /**
     * Starts a process that can open nothing but what is allowed. The restriction cannot be undone, so a thread is spent
     * on it. That thread could not load a class, and so runs only the JDK's code once it is restricted.
     */
    static Process start(ProcessBuilder builder, Map<Path, Access> allowed) throws IOException {
        long rules = rules(allowed);
        FutureTask<Process> start = new FutureTask<>(() -> {
            // The JDK may start its reaper from this thread. The child could reach this process's pipes by way of that
            // thread's entry in /proc, unless the process is closed to tracing. Only root has a capability to drop.
            require(call("prctl", SET_DUMPABLE, 0), "closing this process to tracing");
            call("prctl", DROP_CAPABILITY, TRACE_ANY_PROCESS);
            require(call("prctl", NO_NEW_PRIVILEGES, 1), "giving up privileges");
            require(call("syscall", RESTRICT_SELF, rules), "restricting a thread");
            return builder.start();
        });
        CompletableFuture.runAsync(
                        start,
                        task -> Thread.ofPlatform().daemon().name("landlock").start(task))
                .join();
        call("close", rules);
        if (start.state() == Future.State.FAILED) {
            throw new IOException(start.exceptionNow().getMessage(), start.exceptionNow());
        }
        return start.resultNow();
    }

    private static long rules(Map<Path, Access> allowed) throws IOException {
        long version = require(version() - 1, "finding Landlock");
        long known = (1L << RIGHTS.get((int) Math.min(version, RIGHTS.size() - 1))) - 1;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handled = arena.allocateFrom(ValueLayout.JAVA_LONG, known);
            long rules = require(call("syscall", CREATE_RULESET, handled.address(), Long.BYTES), "making the rules");
            allowed.forEach((path, access) -> {
                long file = call("open", arena.allocateFrom(path.toString()).address(), OPEN_AS_PATH | CLOSE_ON_EXEC);
                MemorySegment rule = arena.allocate(Long.BYTES + Integer.BYTES, Long.BYTES);
                rule.set(ValueLayout.JAVA_LONG, 0, access.rights & known);
                rule.set(ValueLayout.JAVA_INT, Long.BYTES, (int) file);
                // A rule that cannot be added allows nothing, so its failure is safe.
                call("syscall", ADD_RULE, rules, PATH_BENEATH, rule.address());
                call("close", file);
            });
            return rules;
        }
    }

    private static long require(long result, String step) throws IOException {
        if (result < 0) {
            throw new IOException(step + " failed");
        }
        return result;
    }

    /** Calls a function of the C library. Linux passes numbers and pointers alike, and surplus ones do no harm. */
    private static long call(String function, long... arguments) {
        long[] all = Arrays.copyOf(arguments, 5);
        MemorySegment address = Linker.nativeLinker().defaultLookup().findOrThrow(function);
        try {
            return (int) Signature.HANDLE.invokeExact(address, all[0], all[1], all[2], all[3], all[4]);
        } catch (Throwable e) {
            throw new IllegalStateException(function + " could not be called", e);
        }
    }

    /** Made on first use, which other systems never come to. */
    private static final class Signature {
        private static final MemoryLayout WORD = ValueLayout.JAVA_LONG;

        @SuppressWarnings("restricted")
        static final MethodHandle HANDLE = Linker.nativeLinker()
                .downcallHandle(
                        FunctionDescriptor.of(ValueLayout.JAVA_INT, WORD, WORD, WORD, WORD, WORD),
                        Linker.Option.firstVariadicArg(1));
    }
}
