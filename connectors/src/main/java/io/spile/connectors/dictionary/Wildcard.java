package io.spile.connectors.dictionary;

/** A pattern of SAP's search screens: {@code *} or {@code %} is any run of characters, and {@code _} is one. */
record Wildcard(String pattern) {
    Wildcard {
        pattern = pattern.replace('*', '%').replaceAll("%+", "%");
    }

    /** For {@link io.spile.spi.scan.Predicate.Like}, where a backslash is not plain. */
    String asLike() {
        return pattern.replace("\\", "\\\\");
    }

    /** No regular expression, which could take exponential time. Only the latest run ever has to grow. */
    boolean matches(String text) {
        int[] wanted = pattern.codePoints().toArray();
        int[] given = text.codePoints().toArray();
        int next = 0;
        int afterRun = -1;
        int runEnd = 0;
        for (int at = 0; at < given.length; ) {
            if (next < wanted.length && wanted[next] == '%') {
                afterRun = ++next;
                runEnd = at;
            } else if (next < wanted.length && (wanted[next] == '_' || wanted[next] == given[at])) {
                next++;
                at++;
            } else if (afterRun >= 0) {
                next = afterRun;
                at = ++runEnd;
            } else {
                return false;
            }
        }
        return next == wanted.length || (next == wanted.length - 1 && wanted[next] == '%');
    }
}
