package io.spile.connectors.table.route;

import io.spile.connectors.table.field.FieldKind;
import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.field.TableField;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One way for the cells of a table to travel: a module, and one of its two kinds of line.
 *
 * @param delimited whether that is ET_DATA, and not a line of fixed slots
 * @param width how many characters of a line may be used
 * @param inexact the fields that it is known to cut, round or rewrite
 */
public record Route(ReadModule module, boolean delimited, int width, Set<TableField> inexact) {
    public Route {
        inexact = Set.copyOf(inexact);
    }

    /** The module's routes, the better one first. Fixed slots are better: no setting of the user's changes them. */
    static List<Route> of(ReadModule module, SapTable table) {
        Route padded = new Route(module, false, module.paddedWidth(), fields(table, field -> isCut(field, module)));
        return module.hasDelimitedLines()
                ? List.of(padded, new Route(module, true, Integer.MAX_VALUE, fields(table, Route::isRewritten)))
                : List.of(padded);
    }

    private static Set<TableField> fields(SapTable table, Predicate<TableField> test) {
        return table.fields().stream().filter(test).collect(Collectors.toSet());
    }

    /** The slots of the other modules are not on record. They are tried, and each cell shows whether it is whole. */
    private static boolean isCut(TableField field, ReadModule module) {
        return switch (field.kind()) {
            case RAW, FLOAT -> module.isStandard();
            case DECFLOAT, FIXED_DECFLOAT, UNKNOWN -> module.hasDelimitedLines();
            default -> false;
        };
    }

    /** ET_DATA writes a number as for a screen, where a conversion exit can turn 444 minutes into 7:24. */
    private static boolean isRewritten(TableField field) {
        return !field.conversionExit().isEmpty()
                && (field.kind().isFixedPoint() || field.kind() == FieldKind.TIMESTAMP);
    }

    /** Whether a line has room for these fields, and would hold at least a part of each. */
    boolean delivers(List<TableField> fields) {
        return delimited
                || (fields.stream().noneMatch(field -> field.kind().isVariableLength()) && lineLength(fields) <= width);
    }

    boolean isExactFor(List<TableField> fields) {
        return fields.stream().noneMatch(inexact::contains);
    }

    /** The most that the fields' slots can add up to. Newer modules add room for a point and a sign. */
    int lineLength(List<TableField> fields) {
        int length = 0;
        for (TableField field : fields) {
            boolean widened = field.kind() == FieldKind.PACKED && !module.isClassic();
            length += field.length() + (widened ? 1 + Integer.signum(field.decimals()) : 0);
        }
        return length;
    }

    boolean isSameWayAs(Route other) {
        return module.name().equals(other.module.name()) && delimited == other.delimited;
    }

    Route inexactFor(TableField field) {
        Set<TableField> fields = new HashSet<>(inexact);
        fields.add(field);
        return new Route(module, delimited, width, fields);
    }

    Route exactFor(List<TableField> exact) {
        Set<TableField> fields = new HashSet<>(inexact);
        exact.forEach(fields::remove);
        return new Route(module, delimited, width, fields);
    }

    Route narrowedTo(int characters) {
        return new Route(module, delimited, Math.min(width, characters), inexact);
    }

    @Override
    public String toString() {
        return module.name() + (delimited ? " with ET_DATA" : "");
    }
}
