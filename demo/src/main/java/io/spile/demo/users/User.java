package io.spile.demo.users;

import io.spile.demo.database.Condition;
import io.spile.demo.database.Operator;
import io.spile.demo.dictionary.TableDefinition;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** The users of a demo system. They share one password. */
public enum User {
    /** Has every right, and SAP's default notation. */
    DEVELOPER(Notation.DECIMAL_COMMA),

    USER_POINT(Notation.DECIMAL_POINT),

    USER_BLANK(Notation.BLANK_AND_COMMA),

    /** Has every technical right, and a business role for the airline LH alone. */
    ONE_AIRLINE(Notation.DECIMAL_COMMA),

    /** Has every technical right, and no business role. */
    NO_ROLE(Notation.DECIMAL_COMMA),

    /** May call RFC_READ_TABLE and the metadata modules, and read SCARR, SPFLI and SFLIGHT. */
    RESTRICTED(Notation.DECIMAL_COMMA),

    /** May call the metadata modules, but no table reader. */
    NO_READER(Notation.DECIMAL_COMMA),

    /** May log on and ping, and nothing else. */
    NO_METADATA(Notation.DECIMAL_COMMA);

    private static final Set<String> SYSTEM_GROUPS = Set.of("SRFC", "SYST");
    private static final Set<String> METADATA_GROUPS = Set.of("RFC1", "RFC_METADATA", "SDIFRUNTIME");
    private static final Set<String> READER_GROUPS = Set.of("SDTX", "/SAPDS/BODS");
    private static final Set<String> RESTRICTED_TABLES = Set.of("SCARR", "SPFLI", "SFLIGHT");

    private final Notation notation;

    User(Notation notation) {
        this.notation = notation;
    }

    public static Optional<User> named(String name) {
        return Arrays.stream(values()).filter(user -> user.name().equals(name)).findFirst();
    }

    public Notation notation() {
        return notation;
    }

    /** The right S_RFC. */
    public boolean mayCall(String functionGroup) {
        return switch (this) {
            case DEVELOPER, USER_POINT, USER_BLANK, ONE_AIRLINE, NO_ROLE -> true;
            case RESTRICTED -> READER_GROUPS.contains(functionGroup) || NO_READER.mayCall(functionGroup);
            case NO_READER -> METADATA_GROUPS.contains(functionGroup) || NO_METADATA.mayCall(functionGroup);
            case NO_METADATA -> SYSTEM_GROUPS.contains(functionGroup);
        };
    }

    /** The right S_TABU_NAM. */
    public boolean mayRead(String table) {
        return this != RESTRICTED || RESTRICTED_TABLES.contains(table);
    }

    /** The rows of a CDS entity that its access control grants to this user's business roles. */
    public Condition grantedRows(TableDefinition entity) {
        Condition none = new Condition.Not(Condition.always());
        return switch (this) {
            case NO_ROLE -> none;
            case ONE_AIRLINE ->
                entity.field("AIRLINEID")
                        .<Condition>map(airline -> new Condition.Comparison(airline, Operator.EQ, "LH"))
                        .orElse(none);
            default -> Condition.always();
        };
    }

    /** The right S_SDSAUTH, which the /SAPDS/ readers ask for on top of the others. */
    public boolean mayUseDataServices() {
        return this != RESTRICTED;
    }
}
