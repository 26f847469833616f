package io.spile.rfc.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spile.rfc.AbapType;
import io.spile.rfc.RowSink;
import io.spile.rfc.ScalarType;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureSink;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableSink;
import io.spile.rfc.TableType;
import io.spile.rfc.TextSink;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one parameter from SAP's XML. Components that the type doesn't have are passed over. */
public final class XmlReader {
    static final String ROW = "item";

    private final XmlScanner scanner;
    private final Budget budget;
    private final Element root;

    @FunctionalInterface
    private interface Rows {
        void accept(Object row) throws MalformedException;
    }

    /** @param closed whether the tag was of the form {@code <a/>} */
    private record Element(String name, boolean closed) {
        static Element of(String tag) {
            boolean closed = tag.endsWith("/");
            return new Element(closed ? tag.substring(0, tag.length() - 1).strip() : tag, closed);
        }
    }

    public XmlReader(InputStream in, Budget budget) throws IOException {
        this.scanner = new XmlScanner(in, budget);
        this.budget = budget;
        if (scanner.skip("BXML".getBytes(US_ASCII))) {
            throw new MalformedException("a parameter came as binary XML (basXML), which is not supported");
        }
        this.root = Element.of(scanner.tag());
    }

    public String parameter() {
        return XmlNames.unescape(root.name());
    }

    public Object read(AbapType type) throws IOException {
        budget.spend(Budget.costOf(type));
        Object value = value(root, type);
        checkEnd();
        return value;
    }

    /** Gives the number of rows. */
    public long stream(TableType type, TableSink sink) throws IOException {
        long count = switch (sink) {
            case TextSink text -> streamText(type, text);
            case StructureSink structures -> streamRows(type, row -> structures.accept((Structure) row));
            case RowSink images ->
                streamRows(
                        type,
                        row -> images.accept(
                                image(type.row(), row), 0, type.row().byteLength(), 1));
        };
        checkEnd();
        return count;
    }

    /** XML has no widths, so a field that SAP has lengthened shows only here. */
    private static byte[] image(AbapType type, Object row) throws MalformedException {
        try {
            return Images.encode(type, row);
        } catch (IllegalArgumentException e) {
            throw new MalformedException(
                    e.getMessage() + "; if its definition has just changed, describe the function again", e);
        }
    }

    private long streamRows(TableType type, Rows sink) throws IOException {
        long count = 0;
        while (streamRow(type, sink)) {
            count++;
        }
        return count;
    }

    private boolean streamRow(TableType type, Rows sink) throws IOException {
        Element row = nextRow(root);
        if (row == null) {
            return false;
        }
        long before = budget.spent();
        sink.accept(value(row, type.row()));
        budget.refund(budget.spent() - before);
        return true;
    }

    /** A row that is written as usual goes straight from the buffer to the sink. */
    private long streamText(TableType type, TextSink sink) throws IOException {
        String field = type.row() instanceof StructureType row
                ? row.fields().getFirst().name()
                : "";
        String inner = XmlNames.escape(field);
        byte[] open = ("<" + ROW + ">" + (field.isEmpty() ? "" : "<" + inner + ">")).getBytes(UTF_8);
        byte[] close = ((field.isEmpty() ? "" : "</" + inner + ">") + "</" + ROW + ">").getBytes(UTF_8);
        Rows unusual = row -> {
            byte[] text = Utf8.encode(row instanceof Structure structure ? structure.text(field) : (String) row);
            sink.accept(text, 0, text.length);
        };
        for (long count = 0; ; count++) {
            if (!root.closed() && scanner.skip(open)) {
                scanner.text(sink);
                if (!scanner.skip(close)) {
                    throw new MalformedException("a row holds more than its one string");
                }
            } else if (!streamRow(type, unusual)) {
                return count;
            }
        }
    }

    private Object value(Element element, AbapType type) throws IOException {
        return switch (type) {
            case ScalarType scalar -> {
                String text = element.closed() ? "" : scanner.text();
                if (nextChild(element) != null) {
                    throw new MalformedException("the XML has elements inside a " + scalar);
                }
                yield XmlScalars.parse(scalar, text);
            }
            case StructureType structure -> structure(element, structure);
            case TableType table -> {
                List<Object> rows = new ArrayList<>();
                long cost = Budget.costOf(table.row());
                for (Element row = nextRow(element); row != null; row = nextRow(element)) {
                    budget.spend(cost);
                    rows.add(value(row, table.row()));
                }
                yield Collections.unmodifiableList(rows);
            }
        };
    }

    private Structure structure(Element element, StructureType type) throws IOException {
        Object[] values = new Object[type.fields().size()];
        for (Element child = nextChild(element); child != null; child = nextChild(element)) {
            String name = XmlNames.unescape(child.name());
            int index = type.indexOf(name);
            if (index < 0) {
                skip(child);
                continue;
            }
            try {
                values[index] = value(child, type.fields().get(index).type());
            } catch (MalformedException e) {
                throw e.within("field " + name);
            }
        }
        Arrays.setAll(
                values,
                i -> values[i] != null ? values[i] : type.fields().get(i).type().initial());
        return type.valueOf(values);
    }

    private @Nullable Element nextRow(Element table) throws IOException {
        Element row = nextChild(table);
        if (row != null && !row.name().equals(ROW)) {
            throw new MalformedException("the XML has something other than rows in a table");
        }
        return row;
    }

    /** Null once the parent has ended. */
    private @Nullable Element nextChild(Element parent) throws IOException {
        if (parent.closed()) {
            return null;
        }
        String tag = scanner.tag();
        if (!tag.startsWith("/")) {
            return Element.of(tag);
        }
        if (tag.length() != parent.name().length() + 1 || !tag.endsWith(parent.name())) {
            throw new MalformedException("the XML closes another element than it opened");
        }
        return null;
    }

    private void skip(Element element) throws IOException {
        for (long depth = element.closed() ? 0 : 1; depth > 0; ) {
            scanner.skipText();
            String tag = scanner.tag();
            depth += tag.startsWith("/") ? -1 : tag.endsWith("/") ? 0 : 1;
        }
    }

    private void checkEnd() throws IOException {
        if (!scanner.isAtEnd()) {
            throw new MalformedException("the XML goes on after its parameter");
        }
    }
}
