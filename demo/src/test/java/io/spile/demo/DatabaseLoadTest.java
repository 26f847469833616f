package io.spile.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.database.Row;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The work in the database that an answer does not show. */
class DatabaseLoadTest {
    private static final String ITEMS = """
            {"name": "%s", "kind": "%s",
             "fields": [{"name": "MANDT", "type": "CLNT", "key": true},
                        {"name": "BUKRS", "type": "CHAR", "length": 4, "key": true},
                        {"name": "BELNR", "type": "NUMC", "length": 3, "key": true},
                        {"name": "RARE", "type": "CHAR", "length": 1}],
             "rows": []}
            """;

    private static DemoSystem system;
    private static Client client;

    /** Three companies with the documents 000 to 099, of which 090 is rare. */
    @BeforeAll
    static void start() {
        system = DemoSystem.start(DemoOptions.defaults());
        for (String kind : List.of("TRANSP", "POOL", "CLUSTER")) {
            system.addTable(ITEMS.formatted("Z" + kind, kind));
            system.insert(
                    "Z" + kind,
                    IntStream.range(0, 300)
                            .mapToObj(i -> Row.of("001", "C" + i / 100, i % 100, i % 100 == 90 ? "X" : ""))
                            .toArray(Row[]::new));
        }
        client = new Client(system);
    }

    @BeforeEach
    void reset() {
        system.resetStatistics();
    }

    @AfterAll
    static void stop() {
        client.close();
        system.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            ``                                                          ; 10 ; 10
            ``                                                          ; 0  ; 300
            RARE = 'X'                                                  ; 1  ; 91
            RARE = 'X'                                                  ; 4  ; 300
            RARE = 'X' AND BUKRS = 'C1'                                 ; 4  ; 100
            RARE = 'X' AND BUKRS = 'C1' AND BELNR BETWEEN 80 AND 94     ; 4  ; 15
            BUKRS IN ( 'C0', 'C2' ) AND BELNR IN ( 1, 2, 3 )            ; 0  ; 6
            BUKRS = 'C0' AND ( BELNR < 5 OR BELNR > 94 )                ; 0  ; 10
            BUKRS LIKE 'C1%'                                            ; 0  ; 100
            BUKRS LIKE '_1'                                             ; 0  ; 300
            BUKRS <> 'C0'                                               ; 1  ; 101
            BELNR = 5                                                   ; 0  ; 300
            BUKRS >= 'C1' AND BELNR = 5                                 ; 0  ; 200
            BUKRS >= 'C1' AND ( BUKRS > 'C1' OR BELNR > 49 )            ; 10 ; 60
            BUKRS = 'C1' AND BELNR > 49                                 ; 10 ; 10
            """)
    void timesOutByTheRowsThatThePrimaryIndexPasses(String clause, int rowCount, int passed) {
        Client.Request read = client.read("ZTRANSP", "BELNR").where(clause).page(0, rowCount);

        system.timeOutAfterPassing(passed);
        assertThat(read.lines()).isNotEmpty();
        assertThat(system.dumps()).isEmpty();

        system.timeOutAfterPassing(passed - 1);
        assertThat(read.dump().runtimeError()).isEqualTo("TIME_OUT");
        assertThat(system.dumps()).containsExactly("TIME_OUT");
    }

    @ParameterizedTest
    @CsvSource({"ZTRANSP, 0", "ZPOOL, 300", "ZCLUSTER, 300"})
    void countsPooledAndClusterTablesByReadingThem(String table, long rowsRead) {
        assertThat(count(table)).isEqualTo(300);
        assertThat(system.statistics().rowsRead()).isEqualTo(rowsRead);
        assertThat(system.countedTables()).containsExactly(table);
    }

    @Test
    void readsNothingForANameThatItCannotCount() {
        assertThat(count("ZNONE")).isEqualTo(-1);
        assertThat(system.statistics().rowsRead()).isZero();
    }

    private static int count(String table) {
        return client.request("EM_GET_NUMBER_OF_ENTRIES")
                .with("IT_TABLES", List.of(Map.of("TABNAME", table)))
                .call()
                .table("IT_TABLES")
                .getFirst()
                .integer("TABROWS");
    }
}
