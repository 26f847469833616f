package io.spile.pipeline.source;

import io.spile.pipeline.config.Nearest;
import io.spile.pipeline.config.Tree;
import io.spile.pipeline.resource.Selection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The list that a source is about, such as its tables, and the arguments that have a value for each of them. */
record Items(Tree source, String subject) {
    List<Tree> all() {
        return source.get(subject).someElements();
    }

    /** An item's value in such an argument, which may be absent. A value for what is no item is refused. */
    Tree of(Tree item, String argument) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.addAll(source.get(subject).names());
        Tree found = Tree.ABSENT;
        for (Map.Entry<String, Tree> entry : source.get(argument).entries().entrySet()) {
            String key = entry.getKey().strip();
            if (!names.contains(key)) {
                throw source.get(argument).mistake("'" + key + "' is not in " + subject + Nearest.hint(key, names));
            }
            if (key.equalsIgnoreCase(item.name())) {
                if (found.isPresent()) {
                    throw source.get(argument).mistake("'" + key + "' is given twice");
                }
                found = entry.getValue();
            }
        }
        return found;
    }

    /** @param limit the argument that takes only the first rows, which a cursor would then skip the rest of */
    Selection selection(Tree item, Tree limit, boolean isFiltered) {
        Tree cursor = of(item, "cursor_columns");
        long most = limit.number(0, Long.MAX_VALUE).orElse(0L);
        boolean isLimited = most > 0;
        if (cursor.isPresent() && isLimited) {
            throw limit.mistake("cannot go with a cursor, which would pass over the rows that it leaves out");
        }
        return new Selection(
                of(item, "columns"),
                cursor,
                of(item, "primary_keys"),
                source.get("write_disposition"),
                isFiltered || isLimited,
                most);
    }

    static String sapName(Tree name) {
        String upperCase = name.name().toUpperCase(Locale.ROOT);
        if (!upperCase.matches("[A-Z0-9_/]{1,30}")) {
            throw name.mistake("'" + name.name() + "' is no name in SAP, which has 1 to 30 of A-Z, 0-9, _ and /");
        }
        return upperCase;
    }
}
