package io.spile.connectors.odp;

import io.spile.connectors.odp.xml.Layout;
import io.spile.connectors.table.field.FieldKind;
import io.spile.connectors.table.field.TableField;
import io.spile.rfc.Structure;
import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.SourceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The options of a read, checked against its provider: what to ask SAP for, and what to take from the answer. */
final class Extraction {
    /** A direct read has none of these, and a preview shows the first two all the same. */
    private static final List<Layout.Output> BOOKKEEPING = List.of(
            bookkeeping("ODQ_CHANGEMODE", "CHAR", 1, 0, ColumnType.Simple.VARCHAR),
            bookkeeping("ODQ_ENTITYCNTR", "DEC", 19, 0, new ColumnType.Decimal(19, 0)),
            bookkeeping("ODQ_TSN", "DEC", 23, 9, new ColumnType.Decimal(23, 9)),
            bookkeeping("ODQ_UNITNO", "INT4", 10, 0, ColumnType.Simple.INTEGER),
            bookkeeping("ODQ_RECORDNO", "INT4", 10, 0, ColumnType.Simple.INTEGER));

    private static final int BOOKKEEPING_OF_A_PREVIEW = 2;

    enum Kind {
        PREVIEW,
        FULL,
        DELTA,
        /** A delta with the fields of an earlier request, which are not known. */
        RECOVERY
    }

    private final Provider provider;
    private final OdpOptions options;
    private final String subject;
    private final List<Filter> filters;
    private final List<TableField> fields;
    private final Layout layout;

    Extraction(OdpSystem odp, Provider provider, OdpOptions options, Kind kind) {
        this.provider = provider;
        this.options = options;
        this.subject = provider.name() + " on " + odp.rfc().name();
        checkSupports(kind);
        this.filters = options.filters().stream().map(this::checked).toList();
        this.fields = options.columns().isEmpty() ? provider.fields() : select();
        List<Layout.Output> outputs = new ArrayList<>();
        fields.forEach(field -> outputs.add(new Layout.Output(field, typeOf(field), kind != Kind.RECOVERY)));
        outputs.addAll(BOOKKEEPING.subList(0, kind == Kind.PREVIEW ? BOOKKEEPING_OF_A_PREVIEW : BOOKKEEPING.size()));
        this.layout =
                new Layout(subject, outputs, provider.key(), options.values().invalidAsNull());
    }

    Layout layout() {
        return layout;
    }

    List<Column> columns() {
        return layout.outputs().stream()
                .map(output -> new Column(output.field().name(), output.type()))
                .toList();
    }

    /** The arguments that every way to read takes. */
    Map<String, Object> arguments(Subscriber subscriber, Owner owner) {
        Map<String, Object> arguments = new HashMap<>(subscriber.arguments());
        arguments.put("I_SUBSCRIBER_RUN", owner.newLabel());
        arguments.put("IT_SELECT", filters.stream().map(Filter::row).toList());
        // A cube sums over the characteristics that are left out, so the key is always asked for.
        arguments.put(
                "IT_PROJECTION",
                provider.fields().stream()
                        .filter(field -> field.key() || layout.key().isEmpty() || fields.contains(field))
                        .map(field -> Map.of("FIELDNAME", field.name()))
                        .toList());
        return arguments;
    }

    Map<String, Object> openArguments(Subscriber subscriber, String mode, Owner owner) {
        Map<String, Object> arguments = arguments(subscriber, owner);
        arguments.put("I_EXTRACTION_MODE", mode);
        arguments.put("I_MAXPACKAGESIZE", options.packageBytes());
        // Or else the next OPEN would confirm this request, whether or not its rows were stored.
        arguments.put("I_EXPLICIT_CLOSE", "X");
        return arguments;
    }

    private void checkSupports(Kind kind) {
        Structure detail = provider.detail();
        if (detail.table("ET_SEGMENTS").size() > 1) {
            throw cannotRead("it has several segments, as a hierarchy does, and Spile reads only flat providers");
        }
        if (kind == Kind.FULL && !detail.flag("E_SUPPORTS_FULL")) {
            throw cannotRead("it has no full load. sap_odp_read_delta reads it");
        }
        if ((kind == Kind.DELTA || kind == Kind.RECOVERY) && !detail.flag("E_SUPPORTS_DELTA")) {
            throw cannotRead("it has no deltas. sap_odp_read_full reads it");
        }
    }

    /** SAP might pass over a selection that a field does not allow, and send more rows than were asked for. */
    private Filter checked(Filter filter) {
        Structure field = provider.detail().table("ET_FIELDS").stream()
                .filter(row -> row.text("NAME").equals(filter.field()))
                .findFirst()
                .orElseThrow(() -> noSuchField(filter.field()));
        if (!field.flag(filter.permission())) {
            throw cannotRead("SAP allows no filter " + filter.range().operator() + " on " + filter.field()
                    + ". Use SQL's WHERE");
        }
        return provider.fields().stream()
                .filter(each -> each.name().equals(filter.field()))
                .findFirst()
                .map(filter::asStoredIn)
                .orElse(filter);
    }

    private List<TableField> select() {
        List<TableField> all = provider.fields();
        List<TableField> selected = new ArrayList<>();
        for (String name : options.columns()) {
            if (BOOKKEEPING.stream().noneMatch(output -> output.field().name().equalsIgnoreCase(name.strip()))) {
                TableField field = all.stream()
                        .filter(each -> each.name().equalsIgnoreCase(name.strip()))
                        .findFirst()
                        .orElseThrow(() -> noSuchField(name));
                if (selected.contains(field)) {
                    throw cannotRead("COLUMNS names " + field.name() + " twice");
                }
                selected.add(field);
            }
        }
        return selected;
    }

    private ColumnType typeOf(TableField field) {
        if (options.values().strictTypes() && field.kind() == FieldKind.UNKNOWN) {
            throw cannotRead("the type of " + field
                    + " is unknown to Spile. SET erpl_rfc_strict_type_check = false reads it as text");
        }
        return field.columnType(options.values().exactText());
    }

    private SourceException noSuchField(String name) {
        return cannotRead("it has no field " + name + ". sap_odp_describe lists them");
    }

    private SourceException cannotRead(String why) {
        return new SourceException("Cannot read " + subject + ": " + why);
    }

    private static Layout.Output bookkeeping(String name, String sapType, int length, int decimals, ColumnType type) {
        return new Layout.Output(new TableField(-1, name, sapType, length, decimals, false, "", "", ""), type, false);
    }
}
