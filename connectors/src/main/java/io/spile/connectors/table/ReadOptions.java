package io.spile.connectors.table;

import io.spile.connectors.table.route.ReadModule;
import io.spile.spi.scan.SourceException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * What to read of a table, and how.
 *
 * @param columns in the order of the result; none means all
 * @param filter an ABAP condition, or empty
 * @param maxRows the first rows in key order; 0 means all
 * @param readModule the only module to use; empty lets each column take the best route
 */
public record ReadOptions(
        List<String> columns, String filter, long maxRows, String readModule, Values values, Transport transport)
        implements Serializable {
    public static final ReadOptions DEFAULT = new ReadOptions(List.of(), "", 0, "", Values.DEFAULT, Transport.DEFAULT);

    public ReadOptions {
        columns = List.copyOf(columns);
        readModule = readModule.strip().toUpperCase(Locale.ROOT);
        if (!readModule.isEmpty()
                && !readModule.equals(ReadModule.STANDARD)
                && !ReadModule.ALTERNATIVES.contains(readModule)) {
            throw new SourceException("READ_TABLE_FUNCTION is one of %s, %s, and not '%s'"
                    .formatted(ReadModule.STANDARD, String.join(", ", ReadModule.ALTERNATIVES), readModule));
        }
        if (maxRows < 0) {
            throw new SourceException("MAX_ROWS cannot be negative");
        }
    }

    /**
     * What becomes of SAP's values.
     *
     * @param actualAmounts whether amounts are shifted by their currency's decimals
     * @param exactText whether UTCLONG and DECFLOAT come as text, with all their digits
     * @param invalidAsNull whether what is no value of its type becomes NULL, and not an error
     * @param strictTypes whether a type that Spile does not know is an error, and not text
     */
    public record Values(boolean actualAmounts, boolean exactText, boolean invalidAsNull, boolean strictTypes)
            implements Serializable {
        public static final Values DEFAULT = new Values(false, false, false, false);
    }

    public ReadOptions withColumns(List<String> names) {
        return new ReadOptions(names, filter, maxRows, readModule, values, transport);
    }

    public ReadOptions withReadModule(String name) {
        return new ReadOptions(columns, filter, maxRows, name, values, transport);
    }

    public ReadOptions withTransport(Transport other) {
        return new ReadOptions(columns, filter, maxRows, readModule, values, other);
    }
}
