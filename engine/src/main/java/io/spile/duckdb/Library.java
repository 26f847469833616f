package io.spile.duckdb;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** DuckDB's native library, which the stock driver has loaded into this process. Symbols are found on first use. */
final class Library {
    /** All of native memory, so that an address from DuckDB can be used as it is. */
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** The most parameters that any function in {@link Api} has, its error included. */
    static final int MAX_WORDS = 7;

    /**
     * Making a handle takes milliseconds, so one serves every function of words: on each platform that DuckDB ships
     * for, the caller cleans up, and a function ignores the arguments it does not have.
     */
    private static final MethodHandle WORDS =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_INT, words(MAX_WORDS)));

    private static final Map<String, MemorySegment> SYMBOLS = new ConcurrentHashMap<>();

    private Library() {}

    static MemoryLayout[] words(int count) {
        MemoryLayout[] layouts = new MemoryLayout[count];
        Arrays.fill(layouts, JAVA_LONG);
        return layouts;
    }

    /** Calls a function and gives its error code. */
    static int call(String function, long... arguments) {
        long[] w = arguments.length == MAX_WORDS ? arguments : Arrays.copyOf(arguments, MAX_WORDS);
        MemorySegment symbol = symbol(function);
        try {
            return (int) WORDS.invokeExact(symbol, w[0], w[1], w[2], w[3], w[4], w[5], w[6]);
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call DuckDB's " + function, e);
        }
    }

    /** The one function that takes something other than words. */
    static void setProgress(Handle info, double share) {
        try {
            int unused = (int) Progress.SET.invokeExact(info.address(), share, 0L);
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot report progress to DuckDB", e);
        }
    }

    static long word(long address) {
        return MEMORY.get(JAVA_LONG, address);
    }

    static byte[] bytes(long address, long length) {
        byte[] bytes = new byte[Math.toIntExact(length)];
        MemorySegment.copy(MEMORY, JAVA_BYTE, address, bytes, 0, bytes.length);
        return bytes;
    }

    private static MemorySegment symbol(String function) {
        return SYMBOLS.computeIfAbsent(
                function,
                name -> SymbolLookup.loaderLookup()
                        .find("duckdb_v2_".concat(name))
                        .orElseThrow(NativeConnection::wrongLibrary));
    }

    private static final class Progress {
        static final MethodHandle SET = Linker.nativeLinker()
                .downcallHandle(
                        symbol("table_function_progress_set_progress"),
                        FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_DOUBLE, JAVA_LONG));
    }
}
