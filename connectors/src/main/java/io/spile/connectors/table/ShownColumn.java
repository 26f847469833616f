package io.spile.connectors.table;

import io.spile.connectors.table.field.TableField;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.Notation;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Vector;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column of a result, and how it comes from what SAP stores. */
public interface ShownColumn {
    Column column();

    /** The stored field that it shows or explains. */
    TableField field();

    /** What else it is made from. It throws if that cannot be had, which matters only to a query that uses the column. */
    default List<Term> terms() {
        return List.of();
    }

    /** @param terms the values of each of its {@link #terms}, row by row */
    Vector show(Vector stored, int rows, List<List<@Nullable String>> terms);

    /** All stored values that may be shown as this one, if they can be told. */
    default Optional<List<Object>> storedAs(Object shown) {
        return Optional.empty();
    }

    /**
     * A predicate on the stored values that holds at least where all of some hold on the shown ones.
     *
     * @param leaves each about this column alone, and none an equality or a list
     */
    default Predicate onStoredValues(int position, List<Predicate> leaves) {
        return Predicate.ALWAYS;
    }

    default Notation notation() {
        return Notation.PLAIN;
    }

    record AsStored(TableField field, boolean exactText) implements ShownColumn {
        @Override
        public Notation notation() {
            if (field.dataType().equals("CURR")) {
                return Notation.STORED_AMOUNT;
            }
            return field.padsNumbers() ? Notation.WITH_LEADING_ZEROS : Notation.PLAIN;
        }

        @Override
        public Column column() {
            return new Column(field.name(), field.columnType(exactText));
        }

        @Override
        public Vector show(Vector stored, int rows, List<List<@Nullable String>> terms) {
            return stored;
        }

        @Override
        public Optional<List<Object>> storedAs(Object shown) {
            return Optional.of(List.of(shown));
        }

        @Override
        public Predicate onStoredValues(int position, List<Predicate> leaves) {
            return new Predicate.And(leaves);
        }
    }
}
