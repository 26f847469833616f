package io.spile.connectors.table;

import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Rows;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the readable tables and views of a system by name. */
public final class TableCatalog {
    /** The kinds of dictionary object that hold rows. */
    public static final List<Object> READABLE_CLASSES = List.of("TRANSP", "VIEW", "POOL", "CLUSTER");

    private static final int NAME = 0;
    private static final int CLASS = 1;

    private TableCatalog() {}

    /**
     * The names that match any of the globs, sorted.
     *
     * @param globs in any letter case, with {@code *} for any run of characters and {@code ?} for one
     */
    public static List<String> matching(RfcSystem system, List<String> globs) {
        return matching(system, "", globs);
    }

    /** The same, with only one reader allowed unless {@code readModule} is empty. */
    public static List<String> matching(RfcSystem system, String readModule, List<String> globs) {
        List<String> upperCase = globs.stream()
                .map(glob -> glob.strip().toUpperCase(Locale.ROOT))
                .toList();
        Predicate named = new Predicate.Or(upperCase.stream()
                .<Predicate>map(glob -> new Predicate.Like(NAME, asLike(glob)))
                .toList());
        Pattern pattern =
                Pattern.compile(upperCase.stream().map(TableCatalog::asRegex).collect(Collectors.joining("|")));
        // DD02V has a row for each language, and none is asked for, since not every table has an English text.
        ReadOptions options =
                ReadOptions.DEFAULT.withColumns(List.of("TABNAME", "TABCLASS")).withReadModule(readModule);
        Predicate wanted = new Predicate.And(List.of(named, new Predicate.In(CLASS, READABLE_CLASSES)));
        return Rows.of(TableSource.open(system, "DD02V", options), wanted).stream()
                .filter(row -> READABLE_CLASSES.contains(String.valueOf(row.get(CLASS))))
                .map(row -> String.valueOf(row.get(NAME)))
                .filter(pattern.asMatchPredicate())
                .distinct()
                .sorted()
                .toList();
    }

    private static String asLike(String glob) {
        return glob.replaceAll("[%_\\\\]", "\\\\$0").replace('*', '%').replace('?', '_');
    }

    private static String asRegex(String glob) {
        return glob.replaceAll("[^\\w*?]", "\\\\$0").replace('?', '.').replaceAll("\\*+", ".*");
    }
}
