package io.spile.connectors.table;

import static io.spile.demo.Generation.CLASSIC;
import static io.spile.demo.Generation.CURRENT;
import static io.spile.demo.Generation.EARLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.Generation;
import io.spile.demo.database.Row;
import io.spile.demo.reader.TableCall;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Rows;
import io.spile.spi.scan.Source;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the names and values, the rows arrive, and nothing lands in the security audit log. */
class ScreeningTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    private static final List<String> PIECES =
            List.of(" ", " ", "(", ")", "'", "{", "A", "b", "ALL", "RIGHTS", "left", "UPDATE", "Deleted", "JOIN");

    @ParameterizedTest
    @EnumSource
    void aKeyWhoseNamesStartWithKeywordsIsPagedByThem(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        sap.addTable(
                "ZUPDATES",
                "TRANSP",
                List.of("UPDATE_RUN:NUMC:2:key", "SELECTION:NUMC:3:key", "DELETED:CHAR:1"),
                IntStream.range(0, 900)
                        .mapToObj(i -> Row.of(i / 300, i % 300, i % 100 == 0 ? "X" : ""))
                        .toList());

        assertThat(sap.read("ZUPDATES", Sap.transport(300, 0))).hasSize(900).doesNotHaveDuplicates();
        assertThat(sap.demo.tableCalls()).extracting(TableCall::rowCount).allMatch(rows -> rows < 900);

        Predicate deleted = new Predicate.Comparison(2, Predicate.Operator.EQUAL, "X");
        assertThat(Rows.of(TableSource.open(sap.system, "ZUPDATES", ReadOptions.DEFAULT), deleted))
                .hasSize(9);
        assertThat(sap.read("ZUPDATES", filter("update_run = '01' and deleted = 'X'")))
                .hasSize(3);
        assertThat(sap.demo.auditEvents()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void keysAndConditionsOfSuspectWordsFindTheirRows(Generation generation) {
        Random random = new Random(14);
        List<String> names = IntStream.range(0, 700)
                .mapToObj(i -> IntStream.rangeClosed(0, random.nextInt(5))
                        .mapToObj(j -> PIECES.get(random.nextInt(PIECES.size())))
                        .collect(Collectors.joining())
                        .stripTrailing())
                .distinct()
                .sorted()
                .toList();
        Sap sap = SYSTEMS.get(generation);
        sap.addTable(
                "ZWORDS",
                "TRANSP",
                List.of("NAME:CHAR:40:key"),
                names.stream().map(Row::of).toList());

        assertThat(sap.column("ZWORDS", "NAME", Sap.transport(16, 0))).containsExactlyInAnyOrderElementsOf(names);

        Source source = TableSource.open(sap.system, "ZWORDS", ReadOptions.DEFAULT);
        for (int i = 0; i < names.size(); i += 11) {
            String name = names.get(i);
            for (Predicate predicate : List.of(
                    new Predicate.Comparison(0, Predicate.Operator.EQUAL, name),
                    new Predicate.Comparison(0, Predicate.Operator.GREATER_OR_EQUAL, name),
                    new Predicate.Like(0, name + "%"))) {
                assertThat(Rows.of(source, predicate)).as("%s", predicate).contains(List.of(name));
            }
        }
        assertThat(sap.demo.auditEvents()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ALL RIGHTS", "Left door", ":-)", "a|b"})
    void aSuspectFilterIsSentOnlyToASystemThatDoesNotScreen(String value) {
        ReadOptions options = filter("CARRNAME <> '" + value + "'");
        for (Generation generation : List.of(EARLY, CURRENT)) {
            Sap sap = SYSTEMS.get(generation);
            assertThatThrownBy(() -> sap.read("SCARR", options))
                    .hasMessageContainingAll(value, "was not sent", "audit log", "WHERE");
            assertThat(sap.demo.tableCalls()).isEmpty();
        }
        assertThat(SYSTEMS.get(CLASSIC).read("SCARR", options)).isNotEmpty();
    }

    @Test
    void pairedParenthesesAreNoSuspects() {
        assertThat(SYSTEMS.get(EARLY).read("SCARR", filter("CARRNAME <> 'Air (old)'")))
                .isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aFilterMayNameTheTable(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        assertThat(sap.column("SCARR", "CARRID", filter("scarr~carrid='LH'"))).containsExactly("LH");
        assertThat(sap.column("/DMO/CARRIER", "CARRIER_ID", filter("/DMO/CARRIER~CARRIER_ID IN('LH')")))
                .containsExactly("LH");
    }

    private static ReadOptions filter(String condition) {
        return new ReadOptions(List.of(), condition, 0, "", ReadOptions.Values.DEFAULT, Transport.DEFAULT);
    }
}
