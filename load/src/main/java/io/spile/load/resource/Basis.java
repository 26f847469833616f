package io.spile.load.resource;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What new rows must share with those of earlier loads, if they are to build on them: origin, key and cursor. */
record Basis(String origin, Outline outline, Optional<String> cursor) {
    private static final String ORIGIN = "origin";
    private static final String MERGE_KEY = "merge_key";
    private static final String SEPARATOR = ", ";

    /** A state that records this, and has no position yet. */
    State state() {
        State state = State.NONE.with(ORIGIN, origin).with(MERGE_KEY, key());
        for (String field : fields()) {
            state = state.with(State.FORMAT_OF + field, format(field).toString());
        }
        return state;
    }

    /** The position under a name, if there is one. */
    Optional<String> position(State stored, String name) {
        Optional<String> position = stored.get(name);
        if (position.isPresent()) {
            String before = stored.get(ORIGIN).orElse("");
            if (!origin.equals(before)) {
                throw new StaleStateException("The table holds " + before + ", and cannot go on with " + origin);
            }
            check(stored);
            cursor.ifPresent(field -> refuseOtherWidth(field, position.get()));
        }
        return position;
    }

    /** Refuses a key that would not find the rows that are there, and a cursor that would order them otherwise. */
    void check(State stored) {
        stored.get(MERGE_KEY).ifPresent(this::refuseOtherKey);
        for (String field : fields()) {
            Optional<FieldFormat> before = stored.get(State.FORMAT_OF + field).map(FieldFormat::parse);
            if (before.isPresent() && !continues(field, before.get())) {
                throw changed(field, "was " + before.get());
            }
        }
    }

    /**
     * Where no format is recorded, a number in a padded cursor may be narrower than the field by nature. What tells is a
     * value that is filled to the whole width and lies below the mark, where no read would find it.
     *
     * @param below some of the cursor's values that are less than the mark
     */
    void refuseValuesBelow(State stored, Supplier<List<Object>> below) {
        String field = cursor.orElseThrow();
        String mark = stored.get(State.CURSOR).orElseThrow();
        FieldFormat format = format(field);
        if (stored.get(State.FORMAT_OF + field).isEmpty()
                && format.isPadded()
                && isNarrowNumber(mark, format)
                && below.get().stream().anyMatch(format::isFilled)) {
            throw changed(field, "had the value " + mark);
        }
    }

    /** The key and the cursor with their formats, in words. */
    String formats() {
        return String.join(
                SEPARATOR,
                Stream.concat(outline.key().stream(), fields().stream())
                        .map(field -> field + " " + format(field))
                        .toList());
    }

    /** A counter in plain text grows when it has run out, and 10000 sorts before 9999. */
    private boolean continues(String field, FieldFormat before) {
        boolean isTextCursor = cursor.equals(Optional.of(field)) && before.isText();
        return isTextCursor ? format(field).equals(before) : format(field).continues(before);
    }

    /**
     * A coarser key may repeat among the old rows, and a change would take the place of all that share it. A finer key finds
     * no old row that lacks the new field, and the merges by the old one may have lost rows.
     */
    private void refuseOtherKey(String before) {
        if (before.isEmpty() != key().isEmpty()) {
            throw new StaleStateException(
                    before.isEmpty()
                            ? "The table was appended to, so a merge by " + key() + " would leave old versions of rows"
                            : "The table was merged by " + before + ", so an append would double rows");
        }
        List<String> old = List.of(before.split(SEPARATOR, -1));
        List<String> now = List.of(key().split(SEPARATOR, -1));
        String change = "The table was merged by " + before + ", so a merge by " + key();
        if (!now.containsAll(old)) {
            throw new StaleStateException(change + " could lose rows, or keep old versions of them");
        }
        // An append adds the cursor to the key of the rows, since it is meant to keep their versions.
        if (now.stream().anyMatch(field -> !old.contains(field) && outline.key().contains(field))) {
            throw new StaleStateException(change + " could double rows");
        }
    }

    /** For a state that records no formats. */
    private void refuseOtherWidth(String field, String mark) {
        if (format(field).isDigits() && isNarrowNumber(mark, format(field))) {
            throw changed(field, "had the value " + mark);
        }
    }

    private static boolean isNarrowNumber(String value, FieldFormat format) {
        return value.matches("[0-9]+") && value.length() < format.length();
    }

    private StaleStateException changed(String field, String before) {
        return new StaleStateException(field + " " + before + " at the last load and is " + format(field)
                + " now, so going on by it could double or lose rows");
    }

    private String key() {
        return String.join(SEPARATOR, outline.disposition().key());
    }

    private List<String> fields() {
        return Stream.concat(outline.disposition().key().stream(), cursor.stream())
                .distinct()
                .toList();
    }

    private FieldFormat format(String field) {
        return Objects.requireNonNull(outline.formats().get(field));
    }
}
