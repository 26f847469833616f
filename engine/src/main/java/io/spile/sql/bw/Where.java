package io.spile.sql.bw;

import io.spile.connectors.bw.directory.BwTables;
import io.spile.connectors.bw.query.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which rows of one of BW's tables to fetch. */
record Where(List<BwTables.Restriction> restrictions) {
    static final Where ALL = new Where(List.of());

    /** Beyond this many values, one read of the whole table costs less than the clauses would. */
    private static final int MAX_VALUES = 2000;

    static Where is(String field, String value) {
        return ALL.and(field, Optional.of(value));
    }

    /** At least the rows with these values. */
    static Where covering(String field, List<String> values) {
        return values.size() > MAX_VALUES ? ALL : ALL.and(new BwTables.OneOf(field, values));
    }

    /** @param name as users type it */
    Where and(String field, Optional<String> name) {
        return name.map(typed -> and(new BwTables.OneOf(field, Names.technical(typed))))
                .orElse(this);
    }

    Where and(BwTables.Restriction restriction) {
        return new Where(
                Stream.concat(restrictions.stream(), Stream.of(restriction)).toList());
    }
}
