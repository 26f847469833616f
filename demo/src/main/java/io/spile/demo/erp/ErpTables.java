package io.spile.demo.erp;

import io.spile.demo.database.Content;
import io.spile.demo.database.Database;
import io.spile.demo.database.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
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
        database.defer(NAMES, () -> new ErpTables(database, client, otherClients).define());
    }

    private void define() {
        MasterRows master = new MasterRows(dictionary);
        listed("T001", () -> Arrays.stream(Company.values()).map(master::t001));
        listed("KNA1", () -> books().masterData().customers().stream().map(master::kna1));
        listed("MARA", () -> books().masterData().materials().stream().map(master::mara));
        listed("MAKT", () -> books().masterData().materials().stream().flatMap(master::makt));

        FinanceRows finance = new FinanceRows(dictionary);
        ordered("BKPF", () -> documents().map(finance::bkpf));
        ordered("BSEG", () -> documents().flatMap(finance::bseg));
        ordered("ACDOCA", () -> universalJournal(finance));
        listed("BSID", () -> documents().flatMap(document -> finance.customerItems(document, false)));
        listed("BSAD", () -> documents().flatMap(document -> finance.customerItems(document, true)));

        listed("VBAK", () -> books().sales().orders().stream().map(orderRows()::vbak));
        listed("VBAP", () -> books().sales().orders().stream().flatMap(orderRows()::vbap));
        listed("EKKO", () -> books().purchases().orders().stream().map(orderRows()::ekko));
        listed("EKPO", () -> books().purchases().orders().stream().flatMap(orderRows()::ekpo));

        ChangeRows changes = new ChangeRows(dictionary);
        listed("CDHDR", () -> books().changes().entries().stream().map(changes::cdhdr));
        listed("CDPOS", () -> books().changes().entries().stream().flatMap(changes::cdpos));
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

    private void listed(String table, Supplier<Stream<WorkArea>> rows) {
        database.defineUnlessPresent(
                dictionary.definition(table),
                new Content.Listed(() -> inAllClients(rows).toList()));
    }

    private void ordered(String table, Supplier<Stream<WorkArea>> rows) {
        database.defineUnlessPresent(dictionary.definition(table), new Content.Ordered(() -> inAllClients(rows)));
    }

    private Stream<Row> inAllClients(Supplier<Stream<WorkArea>> areas) {
        List<String> clients = new ArrayList<>(otherClients);
        clients.add(dictionary.client());
        Function<String, Stream<Row>> rowsOf = client -> {
            Stream<Row> rows = areas.get().map(WorkArea::toRow);
            return client.equals(dictionary.client())
                    ? rows
                    : rows.limit(ROWS_IN_OTHER_CLIENTS).map(row -> row.with(0, client));
        };
        return clients.stream().sorted().flatMap(rowsOf);
    }
}
