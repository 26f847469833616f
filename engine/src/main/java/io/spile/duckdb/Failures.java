package io.spile.duckdb;

/** Words a Java failure for a person who wrote SQL. */
public final class Failures {
    private Failures() {}

    public static String message(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            return "Java ran out of memory. Give it more, for instance with JAVA_OPTS=-Xmx4g";
        }
        String message = failure.getMessage();
        boolean bug = failure instanceof Error
                || failure instanceof NullPointerException
                || failure instanceof ClassCastException
                || failure instanceof IndexOutOfBoundsException;
        return bug || message == null ? "Internal error in Spile, please report it: " + failure : message;
    }
}
