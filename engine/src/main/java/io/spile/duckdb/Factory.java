package io.spile.duckdb;

import java.util.HashMap;
import java.util.Map;

/** Makes DuckDB's types and values. They last as long as the frame. */
final class Factory {
    private static final int ANY_TYPE_ID = 3;

    private final Frame frame;
    private final Handle handle;
    /** Each costs a run of the parser, and a table of hundreds of columns has few. */
    private final Map<String, Handle> types = new HashMap<>();

    Factory(Frame frame, Handle handle) {
        this.frame = frame;
        this.handle = handle;
    }

    static Factory ofContext(Frame frame, Handle context) {
        return new Factory(frame, frame.handle(Api.CONTEXT_GET_FACTORY, context));
    }

    Handle handle() {
        return handle;
    }

    /** A new builder of the kind that {@code constructor} makes. */
    Handle builder(Api constructor) {
        return frame.handle(constructor, handle);
    }

    Handle type(String sql) {
        return types.computeIfAbsent(
                sql,
                _ -> sql.equals(Signature.ANY)
                        ? frame.handle(
                                Api.FACTORY_CREATE_TYPE_FROM_ID, handle, ANY_TYPE_ID, Handle.NONE, Handle.NONE, 0)
                        : frame.handle(Api.FACTORY_CREATE_TYPE_FROM_TEXT, handle, sql));
    }

    Handle text(String text) {
        return frame.handle(Api.VALUE_CREATE_VARCHAR, handle, text);
    }

    Handle value(String text, String type) {
        return frame.handle(Api.VALUE_CAST, handle, text(text), type(type));
    }

    Handle nullOf(String type) {
        return frame.handle(Api.VALUE_CREATE_NULL, handle, type(type.equals(Signature.ANY) ? "VARCHAR" : type));
    }
}
