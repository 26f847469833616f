package io.spile.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PushTest extends ServiceTest {
    @BeforeAll
    void create() throws Exception {
        service.inHana("""
                CREATE TABLE $S.UNTOUCHED (ID INTEGER PRIMARY KEY, T TINYINT, D DECIMAL(5, 2), N NVARCHAR(3), DA DATE,
                    S SECONDDATE)
                """);
    }

    @Test
    void changesToACompositeKeyApplyInTheirOrder() throws Exception {
        service.inHana("CREATE TABLE $S.PAIRS (A INTEGER, B NVARCHAR(1), V INTEGER, PRIMARY KEY (B, A))");
        Random random = new Random(9);
        Map<String, String> expected = new TreeMap<>();
        for (int request = 0; request < 4; request++) {
            StringJoiner entities = new StringJoiner(",\r\n", "\uFEFF[", "]\r\n");
            for (int i = 0; i < 25; i++) {
                int a = random.nextInt(3);
                char b = "xX".charAt(random.nextInt(2));
                boolean deleted = random.nextInt(3) == 0;
                entities.add("{'A': %d, 'B': '%c', 'V': %s, '_deleted': %b}"
                        .formatted(a, b, deleted ? "'stale'" : i, deleted));
                if (deleted) {
                    expected.remove(a + " " + b);
                } else {
                    expected.put(a + " " + b, a + " " + b + " " + i);
                }
            }
            service.post("/put_rows/$S/PAIRS", entities.toString()).isOk();
            assertThat(service.rows("PAIRS")).containsExactlyElementsOf(expected.values());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            {'_id': 'x', 'ID': 2, 'D': 1.255}            # Entity 2 (_id 'x'): in D, '1.255' does not fit DECIMAL(5,2)
            {'ID': 2, 'D': '~f1000'}                     # does not fit
            {'ID': 2, 'D': 1e999999999}                  # does not fit
            {'ID': 2.5}                                  # is no INTEGER
            {'ID': 2, 'T': -1}                           # does not fit TINYINT
            {'ID': 2, 'T': 'None'}                       # is no TINYINT
            {'ID': 2, 'N': 'abcd'}                       # does not fit NVARCHAR(3)
            {'ID': 2, 'N': '\\ud800'}                    # is no NVARCHAR
            {'ID': 2, 'N': ['a']}                        # object or an array
            {'ID': 2, 'DA': '~t2023-02-29'}              # is no DATE
            {'ID': 2, 'DA': '~t2024-02-29T10:00:00Z'}    # is no DATE
            {'ID': 2, 'S': '~t2024-02-29T10:00:00.5Z'}   # does not fit SECONDDATE
            {'ID': 2, 'id': 3}                           # two properties
            {'ID': 2, 'ID': 3}                           # Duplicate field
            {'ID': 2, 'OTHER': 3}                        # no column 'OTHER'
            {'T': 2}                                     # key column ID
            {'ID': 2, '_deleted': 'true'}                # _deleted is true or false
            {'ID': 2, '_deleted': 1}                     # _deleted is true or false
            {'ID': 2, '_DELETED': true}                  # lower case
            {'_id': '1', '_deleted': true}               # key column ID
            7                                            # not a JSON object
            {'ID': 2                                     # not valid JSON
            """)
    void aBadEntityIsNamedAndNothingIsWritten(String entity, String reason) throws Exception {
        service.post("/put_rows/$S/UNTOUCHED", "[{'ID': 1}, " + entity + "]").isError(400, "Entity 2", reason);
        assertThat(service.rows("UNTOUCHED")).isEmpty();
    }

    @Test
    void aBodyThatGoesWrongLateUndoesWhatHanaAlreadyHad() throws Exception {
        String many =
                IntStream.range(0, 2500).mapToObj(id -> "{'ID': " + id + "}").collect(Collectors.joining(","));
        service.post("/put_rows/$S/UNTOUCHED", "[" + many).isError(400, "Entity 2501");
        service.post("/put_rows/$S/UNTOUCHED", "[" + many + "] []").isError(400, "after its array");
        service.post("/put_rows/$S/UNTOUCHED", "{'ID': 1}").isError(400, "array");
        assertThat(service.rows("UNTOUCHED")).isEmpty();
    }

    @Test
    void aFullRunMustArriveInSequence() throws Exception {
        service.inHana("CREATE TABLE $S.RUNS (ID INTEGER PRIMARY KEY)");
        push(1, "is_full=true&sequence_id=a&request_id=1&is_first=true").isOk();
        push(-1, "is_full=true&sequence_id=a&request_id=3&previous_request_id=2")
                .isError(409, "should be '1'");
        push(-6, "is_full=true&sequence_id=a&request_id=2&is_first=true").isError(409, "is_first");
        push(-2, "is_full=true&sequence_id=a&request_id=2").isError(409, "should be '1'");
        push(-3, "is_full=false&sequence_id=a&request_id=2&previous_request_id=1")
                .isError(409, "is_full");
        push(2, "sequence_id=incremental&request_id=9&previous_request_id=8").isOk();

        // A batch that failed has not moved the run on.
        push("x", "is_full=true&sequence_id=a&request_id=2&previous_request_id=1")
                .isError(400, "Entity 1");
        push(3, "is_full=true&sequence_id=a&request_id=2&previous_request_id=1").isOk();

        push(4, "is_full=True&sequence_id=b&request_id=1&is_first=True").isOk();
        push(-4, "is_full=true&sequence_id=a&request_id=3&previous_request_id=2")
                .isError(409, "active");
        push(5, "is_full=true&sequence_id=b&request_id=2&previous_request_id=1&is_last=true")
                .isOk();
        push(-5, "is_full=true&sequence_id=b&request_id=3&previous_request_id=2")
                .isError(409, "active");
        assertThat(service.rows("RUNS")).containsExactly("1", "2", "3", "4", "5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void textThatIsWrittenBackAsItWasReadStaysTheSame(String typed) throws Exception {
        List<String> texts =
                List.of("~rabatt", "~rhttps://a.example/", "~:a:b", "~f1.5", "~t2024-02-29", "~~", "~", "~bAQI=");
        String table = "TEXTS_" + typed;
        service.inHana("CREATE TABLE $S." + table + " (T NVARCHAR(30) PRIMARY KEY)");
        for (String text : texts) {
            service.inHana("INSERT INTO $S." + table + " VALUES ('" + text + "')");
        }

        service.post(
                        "/put_rows/$S/" + table,
                        service.get("/get_rows/$S/" + table, "typed", typed).body())
                .isOk();

        assertThat(service.get("/query", "query", "SELECT 'x' || T AS X FROM $S." + table)
                        .column("X"))
                .map(text -> text.substring(1))
                .containsExactlyInAnyOrderElementsOf(texts);
    }

    private Service.Answer push(Object id, String arguments) throws Exception {
        return service.post("/put_rows/$S/RUNS?" + arguments, "[{'ID': '" + id + "'}]");
    }
}
