package io.spile.demo.modules;

import static io.spile.rfc.ScalarType.INT4;

import io.spile.demo.database.Database;
import io.spile.demo.database.StoredTable;
import io.spile.demo.dictionary.TableKind;
import io.spile.demo.library.FunctionGroup;
import io.spile.demo.library.LibraryFunction;
import io.spile.demo.reader.ReadMonitor;
import io.spile.demo.server.Invocation;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.StructureType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** EM_GET_NUMBER_OF_ENTRIES. It counts the rows of all clients, so that a caller can take it only as an estimate. */
public record CountFunction(Database database, ReadMonitor monitor) {
    private static final FunctionGroup GROUP = new FunctionGroup("ZDEMO_COUNT", "Table statistics");
    private static final long UNCOUNTABLE = -1;

    private static final FunctionDescription COUNT = FunctionDescription.builder("EM_GET_NUMBER_OF_ENTRIES")
            .tables(
                    "IT_TABLES",
                    StructureType.builder("ZDEMO_TABLE_ROWS")
                            .chars("TABNAME", 30)
                            .field("TABROWS", INT4)
                            .build())
            .build();

    public List<LibraryFunction> functions() {
        return List.of(GROUP.function("Determine the number of entries of tables", COUNT, this::countAll));
    }

    private void countAll(Invocation call) {
        call.set(
                "IT_TABLES",
                call.inputs().table("IT_TABLES").stream()
                        .map(row -> row.text("TABNAME"))
                        .map(name -> Map.of("TABNAME", name, "TABROWS", count(name)))
                        .toList());
    }

    private long count(String name) {
        Optional<StoredTable> table = database.find(name)
                .filter(found -> found.definition().kind().isTable()
                        || found.definition().kind() == TableKind.VIEW);
        long rows = table.map(StoredTable::count).orElse(UNCOUNTABLE);
        monitor.counted(name, table.filter(CountFunction::isCountedByReading).isPresent() ? rows : 0);
        return rows;
    }

    /** The database knows nothing of the rows in a pool or cluster, so ABAP unpacks them all to count them. */
    private static boolean isCountedByReading(StoredTable table) {
        TableKind kind = table.definition().kind();
        return kind == TableKind.POOL || kind == TableKind.CLUSTER;
    }
}
