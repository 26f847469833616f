package io.spile.duckdb;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * The functions of DuckDB's first C API that read a result. The driver's results are of that API, but their chunks and
 * vectors are those of {@link Api} too.
 */
enum ResultApi {
    /** Result by value, to its kind. */
    RETURN_TYPE("duckdb_result_return_type"),
    /** Result by value, to a chunk; or to null at the end and after an error. */
    FETCH_CHUNK("duckdb_fetch_chunk"),
    /** Result, to a C string or null. */
    ERROR("duckdb_result_error"),
    /** Result and position, to a new type. */
    COLUMN_TYPE("duckdb_column_logical_type"),
    /** Type and capacity, to a new vector. */
    CREATE_VECTOR("duckdb_create_vector"),

    // Each takes the address of a handle.
    DESTROY_TYPE("duckdb_destroy_logical_type"),
    DESTROY_VECTOR("duckdb_destroy_vector"),
    DESTROY_CHUNK("duckdb_destroy_data_chunk");

    private static final MemoryLayout RESULT = MemoryLayout.structLayout(Library.words(6));
    private static final MethodHandle OF_RESULT =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, RESULT));
    private static final MethodHandle OF_WORDS =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private final String symbol;

    ResultApi(String symbol) {
        this.symbol = symbol;
    }

    long callByValue(long result) {
        try {
            return (long) OF_RESULT.invokeExact(address(), Library.MEMORY.asSlice(result, RESULT.byteSize()));
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call DuckDB's " + symbol, e);
        }
    }

    long call(long first, long second) {
        try {
            return (long) OF_WORDS.invokeExact(address(), first, second);
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call DuckDB's " + symbol, e);
        }
    }

    void destroy(Frame frame, long handle) {
        long unused = call(frame.struct(handle), 0);
    }

    private MemorySegment address() {
        return SymbolLookup.loaderLookup().find(symbol).orElseThrow(NativeConnection::wrongLibrary);
    }
}
