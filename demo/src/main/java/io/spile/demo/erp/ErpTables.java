package io.spile.demo.erp;

import io.spile.demo.database.Content;
import io.spile.demo.database.Database;
import io.spile.demo.database.Row;
import io.spile.demo.dictionary.TableDefinition;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a database the ERP's tables. The history is made when the first table that needs it is read. */
public final class ErpTables {
    public static final List<String> NAMES = List.of(
            "T001", "KNA1", "MARA", "MAKT", "BKPF", "BSEG", "BSID", "BSAD", "ACDOCA", "VBAK", "VBAP", "EKKO", "EKPO",
            "CDHDR", "CDPOS");

    private static final int ROWS_IN_OTHER_CLIENTS = 3;

    private final Database database;
    private final ErpDictionary dictionary;
    private final List<String> otherClients;
    private @Nullable Business business;

    private ErpTables(Database database, String client, List<String> otherClients) {
        this.database = database;
        this.dictionary = new ErpDictionary(client);
        this.otherClients = otherClients;
    }

    /** @param otherClients each gets a copy of every table's first rows */
    public static void addTo(Database database, String client, List<String> otherClients) {
        database.defer(NAMES, () -> new ErpTables(database, client, otherClients).defineAll());
    }

    private void defineAll() {
        MasterRows master = new MasterRows(dictionary);
        sorted("T001", () -> Arrays.stream(Company.values()).map(master::t001));
        sorted("KNA1", () -> books().masterData().customers().stream().map(master::kna1));
        sorted("MARA", () -> books().masterData().materials().stream().map(master::mara));
        sorted("MAKT", () -> books().masterData().materials().stream().flatMap(master::makt));

        FinanceRows finance = new FinanceRows(dictionary);
        streamed("BKPF", () -> documents().map(finance::bkpf));
        streamed("BSEG", () -> documents().flatMap(finance::bseg));
        streamed("ACDOCA", () -> universalJournal(finance));
        sorted("BSID", () -> documents().flatMap(document -> finance.customerItems(document, false)));
        sorted("BSAD", () -> documents().flatMap(document -> finance.customerItems(document, true)));

        sorted("VBAK", () -> books().sales().orders().stream().map(orderRows()::vbak));
        sorted("VBAP", () -> books().sales().orders().stream().flatMap(orderRows()::vbap));
        sorted("EKKO", () -> books().purchases().orders().stream().map(orderRows()::ekko));
        sorted("EKPO", () -> books().purchases().orders().stream().flatMap(orderRows()::ekpo));

        ChangeRows changes = new ChangeRows(dictionary);
        sorted("CDHDR", () -> books().changes().entries().stream().map(changes::cdhdr));
        sorted("CDPOS", () -> books().changes().entries().stream().flatMap(changes::cdpos));
    }

    private synchronized Books books() {
        if (business == null) {
            business = Business.withHistory();
        }
        return business.books();
    }

    private Stream<Document> documents() {
        return books().journal().documents().stream();
    }

    private OrderRows orderRows() {
        return new OrderRows(dictionary, books().masterData());
    }

    /** ACDOCA's key has the year before the number, where BKPF's has it after. */
    private Stream<WorkArea> universalJournal(FinanceRows finance) {
        List<Document> documents = documents()
                .sorted(Comparator.comparing(
                                (Document document) -> document.header().company().code)
                        .thenComparingInt(Document::year))
                .toList();
        return FinanceRows.LEDGERS.stream()
                .flatMap(ledger -> documents.stream().flatMap(document -> finance.acdoca(document, ledger)));
    }

    /** For rows that come in any order. All key fields of the ERP sort as text. */
    private void sorted(String table, Supplier<Stream<WorkArea>> areas) {
        TableDefinition definition = dictionary.definition(table);
        int keyFields = definition.keyFields().size();
        Comparator<Row> byKey = (one, other) -> {
            int order = 0;
            for (int i = 0; i < keyFields && order == 0; i++) {
                order = one.text(i).compareTo(other.text(i));
            }
            return order;
        };
        define(
                table,
                () -> inAllClients(
                        areas.get().map(WorkArea::toRow).sorted(byKey).toList()::stream));
    }

    /** For rows that come in key order, and are never all in memory. */
    private void streamed(String table, Supplier<Stream<WorkArea>> areas) {
        define(table, () -> inAllClients(() -> areas.get().map(WorkArea::toRow)));
    }

    private void define(String table, Supplier<Stream<Row>> rows) {
        database.defineUnlessPresent(dictionary.definition(table), new Content.Ordered(rows));
    }

    private Stream<Row> inAllClients(Supplier<Stream<Row>> rows) {
        List<Row> first = rows.get().limit(ROWS_IN_OTHER_CLIENTS).toList();
        return Stream.concat(otherClients.stream(), Stream.of(dictionary.client()))
                .sorted()
                .flatMap(client -> client.equals(dictionary.client())
                        ? rows.get()
                        : first.stream().map(row -> row.with(0, client)));
    }
}
