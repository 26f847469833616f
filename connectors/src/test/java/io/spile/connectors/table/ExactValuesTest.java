package io.spile.connectors.table;

import static io.spile.connectors.table.Sap.columns;
import static io.spile.demo.Generation.CLASSIC;
import static io.spile.demo.Generation.CURRENT;
import static io.spile.demo.Generation.EARLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.DemoOptions;
import io.spile.demo.Generation;
import io.spile.demo.database.Row;
import io.spile.demo.dictionary.FieldValues;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.reader.TableCall;
import io.spile.demo.users.User;
import io.spile.rfc.RfcSystem;
import io.spile.spi.scan.Rows;
import io.spile.spi.scan.SourceException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExactValuesTest {
    @RegisterExtension
    static final Generations SYSTEMS = new Generations();

    @ParameterizedTest
    @CsvSource({
        "CURRENT,DEVELOPER", "CURRENT,USER_POINT", "CURRENT,USER_BLANK",
        "EARLY,DEVELOPER", "EARLY,USER_POINT", "EARLY,USER_BLANK"
    })
    void everyTypeArrivesExactlyInEveryNotation(Generation generation, User user) {
        Sap sap = SYSTEMS.get(generation);
        List<TableField> fields = sap.demo.definition("ZTYPES").fields();
        List<List<Object>> rows = Rows.of(TableSource.open(sap.as(user), "ZTYPES", ReadOptions.DEFAULT));
        for (int column = 0; column < fields.size(); column++) {
            int position = column;
            assertExact(
                    sap,
                    fields.get(column),
                    rows.stream().map(row -> row.get(position)).toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachColumnAloneIsExactOrRefusedByName(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        List<String> refused = new ArrayList<>();
        for (TableField field : sap.demo.definition("ZTYPES").fields()) {
            try {
                assertExact(sap, field, sap.column("ZTYPES", field.name(), ReadOptions.DEFAULT));
            } catch (SourceException e) {
                assertThat(e).hasMessageContainingAll("ZTYPES", field.name(), "2246160");
                refused.add(field.name());
            }
        }
        if (generation == CLASSIC) {
            assertThat(refused)
                    .contains("F_RAW", "F_FLTP", "F_STRG", "F_SSTR", "F_RSTR", "F_INT4")
                    .doesNotContain("F_CHAR", "F_NUMC", "F_DATS", "F_TIMS", "F_INT1", "F_CURR", "F_DEC_LONG", "F_LCHR");
        } else {
            assertThat(refused).isEmpty();
        }
    }

    private static void assertExact(Sap sap, TableField field, List<Object> values) {
        int position = sap.demo.definition("ZTYPES").fields().indexOf(field);
        List<Object> expected = sap.demo.rows("ZTYPES").stream()
                .map(row -> row.values().get(position))
                .map(stored -> comparable(meaning(field, stored == null ? FieldValues.initial(field) : stored)))
                .toList();
        List<Object> actual =
                new ArrayList<>(values.stream().map(ExactValuesTest::comparable).toList());
        if (field.name().equals("F_LRAW")) {
            // The last two rows say that none of their bytes is in use.
            assertThat(actual.subList(5, 7)).containsOnlyNulls();
            assertThat(actual.subList(0, 5)).isEqualTo(expected.subList(0, 5));
        } else {
            assertThat(actual).as(field.name()).isEqualTo(expected);
        }
    }

    private static Object meaning(TableField field, String stored) {
        return switch (field.type()) {
            case CHAR, CLNT, LANG, CUKY, UNIT, NUMC, ACCP, LCHR, SSTR, STRG -> stored;
            case DATS, DATN -> stored.matches("0*") ? null : LocalDate.parse(stored, DateTimeFormatter.BASIC_ISO_DATE);
            case TIMS, TIMN ->
                stored.isEmpty() ? null : Duration.parse(stored.replaceFirst("(..)(..)(..)", "PT$1H$2M$3S"));
            case UTCL ->
                stored.isEmpty()
                        ? null
                        : LocalDateTime.parse(stored.replace(' ', 'T')).truncatedTo(ChronoUnit.MICROS);
            case FLTP -> Double.valueOf(stored);
            case RAW, LRAW, RSTR, GGM1 ->
                stored.isEmpty() ? null : HexFormat.of().parseHex(stored);
            default -> stored.isEmpty() ? null : new BigDecimal(stored);
        };
    }

    private static Object comparable(Object value) {
        return switch (value) {
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case Long number -> comparable(BigDecimal.valueOf(number));
            case BigDecimal number -> number.stripTrailingZeros();
            case null, default -> value;
        };
    }

    @ParameterizedTest
    @EnumSource(names = {"DEVELOPER", "USER_POINT", "USER_BLANK"})
    void aDecimalFloatThatCouldBeAThousandTimesLargerIsSettledByAskingSap(User user) {
        Sap sap = SYSTEMS.get(CURRENT);
        RfcSystem system = sap.as(user);
        for (String value : List.of("1.234", "1234", "-999.000", "-999000")) {
            sap.addTable("ZNOTATION", "TRANSP", List.of("ID:INT4::key", "V:D34N"), List.of(Row.of(1, value)));
            assertThat((BigDecimal) Rows.of(TableSource.open(system, "ZNOTATION", columns("V")))
                            .getFirst()
                            .getFirst())
                    .isEqualByComparingTo(value);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EARLY", "CURRENT"})
    void stringsMayHoldAnyDelimiter(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        assertThat(sap.read("ZNOTES", columns("TITLE", "BODY", "REMARK")))
                .isEqualTo(sap.demo.rows("ZNOTES").stream()
                        .map(row -> row.values().subList(2, 5))
                        .toList());
    }

    @Test
    void stringsMayHoldTheRareDelimitersToo() {
        Sap sap = SYSTEMS.get(CURRENT);
        List<Row> rows = List.of(Row.of(1, "~", ""), Row.of(2, "\u2400", "\u2401"), Row.of(3, "", "~\u2402"));
        sap.addTable("ZRARE", "TRANSP", List.of("ID:INT4::key", "A:STRG", "B:STRG"), rows);
        assertThat(sap.read("ZRARE", columns("A", "B")))
                .isEqualTo(rows.stream().map(row -> row.values().subList(1, 3)).toList());
    }

    @ParameterizedTest
    @EnumSource
    void anOverflowLateInATableSendsThatPageAnotherWay(Generation generation) {
        Sap sap = SYSTEMS.get(generation);
        List<Row> rows = IntStream.range(0, 1500)
                .mapToObj(id -> Row.of(id, id == 1400 ? "-99999999999.99" : id + ".25"))
                .toList();
        sap.addTable("ZLATE", "TRANSP", List.of("ID:INT4::key", "NET:DEC:13,2"), rows);
        assertThat(sap.column("ZLATE", "NET", Sap.transport(100, 0)))
                .isEqualTo(rows.stream().map(row -> new BigDecimal(row.text(1))).toList());
    }

    @Test
    void anOverflowWithNoOtherRouteNamesTableColumnAndKey() {
        try (Sap sap = new Sap(DemoOptions.defaults().withGeneration(CLASSIC).withoutDataServices())) {
            sap.addTable("ZLATE", "TRANSP", List.of("ID:NUMC:4:key", "RATE:DEC:3,1"), List.of(Row.of(7, "99.0")));
            assertThatThrownBy(() -> sap.read("ZLATE", ReadOptions.DEFAULT))
                    .hasMessageContainingAll(
                            "ZLATE", "RATE (DEC 3,1)", "'*.0'", "ID = '0007'", "Leave that column out");
            assertThatThrownBy(() -> sap.read("ZNOTES", columns("SEQUENCE")))
                    .hasMessageContainingAll("ZNOTES", "dumps", "TITLE");
        }
    }

    @Test
    void whatIsNoDateIsAnErrorUnlessNullIsAskedFor() {
        Sap sap = SYSTEMS.get(CURRENT);
        assertThatThrownBy(() -> sap.read("ZINVALID", columns("F_DATS")))
                .hasMessageContainingAll("ZINVALID", "F_DATS", "20230231", "ID = '0002'", "spile_invalid_as_null");
        LocalDate valid = LocalDate.of(2026, 1, 15);
        assertThat(sap.column("ZINVALID", "F_DATS", Sap.values(new ReadOptions.Values(false, false, true, false))))
                .containsExactly(valid, null, null, valid, valid);
    }

    @Test
    void whatSqlCannotHoldIsAnErrorUnlessTextIsAskedFor() {
        Sap sap = SYSTEMS.get(CURRENT);
        ReadOptions nullsOnly = Sap.values(new ReadOptions.Values(false, false, true, false));
        assertThatThrownBy(() -> sap.column("ZINVALID", "F_D34N", nullsOnly))
                .hasMessageContainingAll("F_D34N", "ID = '0004'", "spile_exact_text");
        ReadOptions asText = Sap.values(new ReadOptions.Values(false, true, false, false));
        assertThat(sap.column("ZINVALID", "F_D34N", asText)).containsExactly("1.5", "1.5", "1.5", "1E+40", "1E-20");
        assertThat(sap.column("ZTYPES", "F_UTCL", asText)).contains("2024-02-29 23:59:59.1234567");
    }

    @Test
    void aRawThatEveryRouteCutsIsRefused() {
        assertThatThrownBy(() -> SYSTEMS.get(EARLY).read("ZINVALID", columns("F_RAW")))
                .hasMessageContainingAll("ZINVALID", "F_RAW (RAW 200)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RFC_READ_TABLE",
                "/BODS/RFC_READ_TABLE",
                "/SAPDS/RFC_READ_TABLE",
                "/BODS/RFC_READ_TABLE2",
                "/sapds/rfc_read_table2"
            })
    void aChosenModuleIsTheOnlyOneUsedAndGivesTheSameRows(String module) {
        List<List<Object>> expected = SYSTEMS.get(CURRENT).read("SFLIGHT", ReadOptions.DEFAULT);
        Sap sap = SYSTEMS.get(CURRENT);
        assertThat(sap.read("SFLIGHT", Sap.through(module))).isNotEmpty().isEqualTo(expected);
        assertThat(sap.demo.tableCalls()).extracting(TableCall::module).allMatch(module::equalsIgnoreCase);
    }

    @ParameterizedTest
    @CsvSource({"CURRENT,1", "EARLY,3"})
    void aNumberWithAConversionExitGoesThroughEtDataOnlyWhereItComesPlain(Generation generation, int calls) {
        Sap sap = SYSTEMS.get(generation);
        sap.demo.addTable("""
                {"name": "ZRATES", "fields": [
                  {"name": "ID", "type": "INT4", "key": true},
                  {"name": "RATE", "type": "DEC", "length": 9, "decimals": 5, "conversion_exit": "EXCRT"},
                  {"name": "NOTE", "type": "STRG"}],
                 "rows": [["1", "-1.2414", "indirect"]]}""");
        assertThat(sap.read("ZRATES", ReadOptions.DEFAULT))
                .containsExactly(List.of(1L, new BigDecimal("-1.24140"), "indirect"));
        assertThat(sap.demo.tableCalls()).filteredOn(call -> !call.noData()).hasSize(calls);
    }
}
