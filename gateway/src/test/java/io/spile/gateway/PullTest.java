package io.spile.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.spile.demo.hana.HanaStandIn;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PullTest extends ServiceTest {
    private static final int ROWS = 24;
    private static final String MIXED = "SELECT * FROM $S.MIXED";

    /** Few values in each column, NULL among them, so that every page meets ties. */
    @BeforeAll
    void fill() throws Exception {
        service.inHana("""
                CREATE TABLE $S.MIXED (ID INTEGER PRIMARY KEY, I INTEGER, D DECIMAL(5, 2), R REAL, TS TIMESTAMP,
                    DA DATE, "0TEXT" NVARCHAR(5), B VARBINARY(2))
                """);
        List<String> columns = List.of(
                "I|-1|9|10",
                "D|'-0.5'|'9.99'|10",
                "R|0.1|0.3|1e20",
                "TS|'2024-01-01 00:00:00'|'2024-01-01 00:00:00.0000001'|'2024-01-01 00:00:00.0000002'",
                "DA|'0001-01-01'|'2024-02-29'|'9999-12-31'",
                "0TEXT|''|'a b&'|'~~t'",
                "B|''|'00FF'|'FF'");
        Random random = new Random(9);
        StringJoiner entities = new StringJoiner(", ", "[", "]");
        for (int id = 0; id < ROWS; id++) {
            StringJoiner entity = new StringJoiner(", ", "{", "}").add("'ID': " + id);
            for (String column : columns) {
                String[] parts = (column + "|null").split("\\|", -1);
                entity.add("'" + parts[0] + "': " + parts[1 + random.nextInt(4)]);
            }
            entities.add(entity.toString());
        }
        service.post("/put_rows/$S/MIXED", entities.toString()).isOk();
    }

    @ParameterizedTest
    @ValueSource(strings = {"I", "D", "R", "TS", "DA", "\"0TEXT\"", "B", "\"0TEXT\" || T.\"0TEXT\"", "'0'"})
    void aClientThatFollowsUpdatedGetsEveryRow(String expression) throws Exception {
        for (int limit : new int[] {1, 4}) {
            Set<Integer> seen = new HashSet<>();
            String typed = String.valueOf(limit == 1);
            for (String since = null; ; ) {
                String path = "/query?typed=" + typed + "&limit=" + limit;
                JsonNode page = since == null
                        ? service.get(path, "query", MIXED, "since_expression", expression)
                                .json()
                        : service.get(path, "query", MIXED, "since_expression", expression, "since", since)
                                .json();
                page.forEach(entity -> seen.add(entity.get("ID").asInt()));
                String last = page.get(page.size() - 1).get("_updated").asText();
                if (last.equals(since)) {
                    break;
                }
                since = last;
            }
            assertThat(seen).as("limit " + limit).hasSize(ROWS);
        }
    }

    @Test
    void aRowThatArrivesLateWithTheBoundaryValueIsDelivered() throws Exception {
        service.inHana("CREATE TABLE $S.LATE (ID INTEGER, U INTEGER)", "INSERT INTO $S.LATE VALUES (1, 5)");
        String[] arguments = {"query", "SELECT * FROM $S.LATE;", "since_expression", "U", "since", "5", "limit", "1"};
        assertThat(service.get("/query", arguments).column("ID")).containsExactly("1");
        service.inHana("INSERT INTO $S.LATE VALUES (0, 5)");
        assertThat(service.get("/query", arguments).column("ID")).containsExactlyInAnyOrder("0", "1");
    }

    @Test
    void theDefaultLimitHoldsOnlyWhereTheClientCanPage() throws Exception {
        String many = "SELECT A.ID FROM $S.MIXED A, $S.MIXED B, $S.MIXED C WHERE C.ID < 2";
        assertThat(service.get("/query", "query", many, "since_expression", "ID")
                        .json())
                .hasSize(1000);
        assertThat(service.get("/query", "query", many).json()).hasSize(2 * ROWS * ROWS);
        assertThat(service.get("/query", "query", many, "limit", "3").json()).hasSize(3);
    }

    @Test
    void aSinceOfAnotherTypeIsRefused() throws Exception {
        service.get("/query", "query", MIXED, "since_expression", "I", "since", "9.5")
                .isError(400, "since", "INTEGER");
        assertThat(service.get("/query", "query", MIXED, "since_expression", "TS", "since", "0")
                        .json())
                .hasSize(ROWS);
    }

    @Test
    void valuesAreTextOrTransitAndBothCanBeWrittenBack() throws Exception {
        service.inHana("""
                CREATE TABLE $S.TYPES (L BIGINT PRIMARY KEY, B BOOLEAN, D DECIMAL(38, 2), F DECIMAL, X DOUBLE, DA DATE,
                    TI TIME, TS TIMESTAMP, N NVARCHAR(9), V VARBINARY(2), NOTHING INTEGER)
                """);
        String typed = """
                [{'L':9007199254740993,'B':true,'D':'~f123456789012345678901234567890.10','F':'~f0.125','X':1.0E-5,\
                'DA':'~t0001-01-01','TI':'10:00:00','TS':'~t2024-03-31T02:30:00.5Z','N':'~~ü','V':'~bAP8=',\
                'NOTHING':null}]""";
        String text = """
                [{'L':'9007199254740993','B':'True','D':'123456789012345678901234567890.10','F':'0.125','X':'1e-05',\
                'DA':'0001-01-01','TI':'10:00:00','TS':'2024-03-31 02:30:00.500000','N':'~ü','V':'00FF',\
                'NOTHING':null}]""";
        for (String sent : List.of(typed, text)) {
            service.inHana("DELETE FROM $S.TYPES");
            service.post("/put_rows/$S/TYPES", sent).isOk();
            assertThat(service.get("/get_rows/$S/types").body()).isEqualTo(text.replace('\'', '"'));
            assertThat(service.get("/get_rows/$S/TYPES?typed=true").body()).isEqualTo(typed.replace('\'', '"'));
        }
    }

    @Test
    void aPageOfACalculationViewGetsPastItsTies() throws Exception {
        try (Service own = Service.onStandIn(Map.of())) {
            String cube = "SELECT * FROM _SYS_BIC.\"demo/ORDER_CUBE\"";

            assertThat(own.get("/query", "query", cube, "since_expression", "UPDATED", "since", "13")
                            .column("_updated"))
                    .hasSize(1201)
                    .endsWith("14");
        }
    }

    @Test
    void theTiesOfATableAreNotFetchedToBeCounted() throws Exception {
        try (Service own = Service.onStandIn(Map.of())) {
            AtomicInteger fetches = new AtomicInteger();
            own.standIn.observe(new HanaStandIn.Observer() {
                @Override
                public void beforeRow(long row) {
                    fetches.incrementAndGet();
                }
            });

            assertThat(own.get("/query", "query", "SELECT * FROM ORDERS", "since_expression", "UPDATED", "since", "13")
                            .json())
                    .hasSize(1201);
            assertThat(fetches).hasValueBetween(1201, 1210);
        }
    }

    @Test
    void halfAnEmojiIsReplacedUnlessItTellsRowsApart() throws Exception {
        try (Service own = Service.onStandIn(Map.of())) {
            own.inHana(
                    "CREATE TABLE $S.T (K NVARCHAR(9) PRIMARY KEY, V NVARCHAR(9))",
                    "INSERT INTO $S.T VALUES ('k#', 'v#')");
            own.standIn.observe(new HanaStandIn.Observer() {
                @Override
                public String text(String stored) {
                    return stored.replace('#', '\uD83D');
                }
            });

            assertThat(own.rows("T")).containsExactly("k\uD83D v\uFFFD");
            assertThat(own.get("/query", "query", "SELECT V FROM $S.T", "since_expression", "V")
                            .body())
                    .isEqualTo("[{\"_updated\":\"v\\uD83D\",\"V\":\"v\uFFFD\"}]");
        }
    }
}
