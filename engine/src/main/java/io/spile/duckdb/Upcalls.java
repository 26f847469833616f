package io.spile.duckdb;

import java.lang.System.Logger.Level;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.LongConsumer;

/**
 * Makes Java code callable from DuckDB. A stub lives as long as the process, so each is made once, as a constant.
 * Anything that escaped one would end the JVM, so every failure becomes the statement's error.
 */
final class Upcalls {
    /** Any code but those for internal and fatal errors, which would invalidate the database. */
    private static final int INVALID_INPUT = 2001;

    /**
     * Every stub has the widest callback's four words, since each shape takes milliseconds to link. They arrive in
     * registers, so the surplus of a narrower callback is harmless.
     */
    private static final FunctionDescriptor SHAPE = FunctionDescriptor.ofVoid(Library.words(4));

    private static final MethodHandle ENTER = enterHandle();

    interface Callback {
        void run(Frame frame, Handle info, Handle context);
    }

    /** A callback that describes its outcome in {@code result}. */
    interface Binder {
        void run(Frame frame, Handle info, Handle result, Handle context);
    }

    private interface Target {
        void run(long first, long second, long third, long fourth);
    }

    private Upcalls() {}

    static Handle callback(Callback body) {
        return stub((info, context, error, _) -> report(body, info, context, error));
    }

    static Handle binder(Binder body) {
        return stub((info, result, context, error) ->
                report((frame, i, c) -> body.run(frame, i, new Handle(result), c), info, context, error));
    }

    static Handle destructor(LongConsumer body) {
        return stub((key, _, _, _) -> body.accept(key));
    }

    private static void report(Callback body, long info, long context, long error) {
        try (Frame frame = new Frame()) {
            body.run(frame, new Handle(info), new Handle(context));
        } catch (Throwable failure) {
            // The code comes first: should the text fail too, the statement still must not pass for a success.
            Library.call("error_info_set_code", Library.word(error), INVALID_INPUT);
            try (Frame frame = new Frame()) {
                Library.call("error_info_set_text", Library.word(error), frame.textPointer(Failures.message(failure)));
            }
        }
    }

    @SuppressWarnings("UnusedMethod") // found by enterHandle
    private static void enter(Target target, long first, long second, long third, long fourth) {
        try {
            target.run(first, second, third, fourth);
        } catch (Throwable failure) {
            log(failure);
        }
    }

    @SuppressWarnings("EmptyCatch")
    private static void log(Throwable failure) {
        try {
            System.getLogger(Upcalls.class.getName()).log(Level.WARNING, "A callback from DuckDB failed", failure);
        } catch (Throwable _) {
            // Out of memory even for that, and there is nobody left to tell.
        }
    }

    private static Handle stub(Target target) {
        return new Handle(Linker.nativeLinker()
                .upcallStub(ENTER.bindTo(target), SHAPE, Arena.global())
                .address());
    }

    private static MethodHandle enterHandle() {
        MethodType type = SHAPE.toMethodType().insertParameterTypes(0, Target.class);
        try {
            return MethodHandles.lookup().findStatic(Upcalls.class, "enter", type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot find the entry for callbacks", e);
        }
    }
}
