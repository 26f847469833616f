package io.spile.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.server.FunctionModule;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.ScalarType;
import io.spile.rfc.StructureType;
import io.spile.sql.WithDemo;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InvokeValuesTest extends WithDemo {
    @Test
    void everyTypeComesBackExactlyAsAParameterAndAsAField() throws SQLException {
        String[][] cases = {
            {"CHAR", "' O''Neil 🛫 '", "VARCHAR| O'Neil 🛫"},
            {"CHAR", "''", "VARCHAR|"},
            {"NUMC", "'42'", "VARCHAR|000042"},
            {"NUMC", "42", "VARCHAR|000042"},
            {"DATE", "DATE '9999-12-31'", "DATE|9999-12-31"},
            {"DATE", "'0001-01-01'", "DATE|0001-01-01"},
            {"DATE", "'20240229'", "DATE|2024-02-29"},
            {"DATE", "NULL", "DATE|null"},
            {"DATE", "'        '", "DATE|null"},
            {"TIME", "TIME '00:00:00'", "TIME|00:00:00"},
            {"TIME", "TIME '24:00:00'", "TIME|24:00:00"},
            {"TIME", "'09:05:03'", "TIME|09:05:03"},
            {"TIME", "'      '", "TIME|null"},
            {"RAW", "'\\xCA\\xFE'::BLOB", "BLOB|\\xCA\\xFE\\x00\\x00"},
            {"RAW", "'AB'", "BLOB|AB\\x00\\x00"},
            {"PACKED", "-9999999999999.99", "DECIMAL(15,2)|-9999999999999.99"},
            {"INT1", "255", "SMALLINT|255"},
            {"INT2", "-32768", "SMALLINT|-32768"},
            {"INT4", "-2147483648", "BIGINT|-2147483648"},
            {"INT8", "9223372036854775807", "BIGINT|9223372036854775807"},
            {"FLOAT", "0.1234567890123456::DOUBLE", "DOUBLE|0.1234567890123456"},
            {"DECFLOAT16", "1.5", "DECIMAL(38,14)|1.50000000000000"},
            {"DECFLOAT34", "'-1E+23'", "DECIMAL(38,14)|-100000000000000000000000.00000000000000"},
            {"UTCLONG", "TIMESTAMP '2026-01-15 14:30:00.123456'", "TIMESTAMP|2026-01-15 14:30:00.123456"},
            {"UTCLONG", "TIMESTAMP '0001-01-01 00:00:00'", "TIMESTAMP|0001-01-01 00:00:00"},
            {"UTCLONG", "'9999-12-31 23:59:59.9999999'", "TIMESTAMP|9999-12-31 23:59:59.999999"},
            {"UTCLONG", "NULL", "TIMESTAMP|null"},
        };
        sql.run("BEGIN");
        for (String[] each : cases) {
            assertThat(sql.rows("""
                    SELECT typeof(v), v::VARCHAR FROM (
                        SELECT unnest([OUT_$t, OUT_FLAT."$t", OUT_DEEP.FLAT_TABLE[1]."$t", "ROWS"[1]."$t"]) AS v
                        FROM sap_rfc_invoke('Z_DEMO_ECHO', {
                            'IN_$t': $v, 'IN_FLAT': {'$t': $v},
                            'IN_DEEP': {'FLAT_TABLE': [{'$t': $v}]}, 'ROWS': [{'$t': $v}]}))
                    """.replace("$t", each[0]).replace("$v", each[1])))
                    .as("%s %s", each[0], each[1])
                    .hasSize(4)
                    .containsOnly(each[2]);
        }
    }

    @Test
    void stringsAreWholeAndEmptyOnesAreNull() throws SQLException {
        assertThat(sql.row("""
                SELECT length(OUT_STRING), hex(OUT_XSTRING), OUT_DEEP.STRING, OUT_DEEP.XSTRING, OUT_STRINGS::VARCHAR
                FROM sap_rfc_invoke('Z_DEMO_ECHO',
                    {in_string: repeat('é ', 50000), in_xstring: unhex('00FF'), in_strings: ['a', NULL, 'b']})
                """)).isEqualTo("100000|00FF|null|null|[a, NULL, b]");
    }

    @Test
    void aValueThatWouldBeCutIsRefusedBeforeTheCall() {
        Map.ofEntries(
                        Map.entry("{IN_CHAR: 'elevenchars'}", "can't hold 11 characters"),
                        Map.entry("{IN_CHAR: 4711}", "IN_CHAR is CHAR(10)"),
                        Map.entry("{IN_INT1: 256}", "can't hold 256"),
                        Map.entry("{IN_INT4: 1.5}", "can't hold 1.5"),
                        Map.entry("{IN_PACKED: 0.001}", "can't hold 0.001"),
                        Map.entry("{IN_TIME: TIME '10:00:00.5'}", "fraction of a second"),
                        Map.entry("{IN_DATE: 'infinity'::DATE}", "YYYYMMDD"),
                        Map.entry("{IN_DATE: '2023-02-31'}", "IN_DATE can't be 2023-02-31"),
                        Map.entry("{IN_TIME: '24:60:00'}", "IN_TIME can't be 24:60:00"),
                        Map.entry("{IN_UTCLONG: 'yesterday'}", "takes a TIMESTAMP"),
                        Map.entry("{IN_UTCLONG: TIMESTAMP '1582-10-10 00:00:00'}", "has no 1582-10-10"),
                        Map.entry("{IN_FLAT: {NOPE: NULL}}", "IN_FLAT has no field NOPE"),
                        Map.entry("{IN_FLAT: 'text'}", "IN_FLAT is structure"),
                        Map.entry("{'ROWS': [{INT1: 1}, {INT1: -1}]}", "ROWS[2]-INT1"),
                        Map.entry("{NOPE: NULL}", "has no input NOPE"),
                        Map.entry("{OUT_CHAR: 'a'}", "has no input OUT_CHAR"))
                .forEach((arguments, message) -> assertRefused("FROM sap_rfc_invoke('Z_DEMO_ECHO', " + arguments + ")")
                        .hasMessageContaining(message));
        assertThat(callsOf("Z_DEMO_ECHO")).isZero();
    }

    @Test
    void anInvalidValueIsAnErrorWhereItIsReadUnlessTheSettingMakesItNull() throws SQLException {
        String from = " FROM sap_rfc_invoke('Z_DEMO_ECHO', {'ROWS': [{DATE: '20230228', TIME: '120000'},"
                + " {DATE: '20230231', TIME: '246000'}]}, path = '/ROWS')";

        assertRefused("SELECT DATE" + from)
                .hasMessageContainingAll("has run", "ROWS[2]-DATE holds '20230231'", "spile_invalid_as_null");
        assertRefused("SELECT TIME" + from).hasMessageContaining("ROWS[2]-TIME holds '246000'");
        assertThat(sql.rows("SELECT INT4" + from)).containsExactly("0", "0");
        sql.run("SET spile_invalid_as_null = true");
        assertThat(sql.rows("SELECT DATE::VARCHAR, TIME::VARCHAR" + from))
                .containsExactly("2023-02-28|12:00:00", "null|null");
    }

    @Test
    void whatSqlCannotHoldComesAsExactText() throws SQLException {
        String query = "SELECT OUT_DECFLOAT34, OUT_UTCLONG FROM sap_rfc_invoke('Z_DEMO_ECHO',"
                + " {IN_DECFLOAT34: '1.5E-20', IN_UTCLONG: '2026-01-15 14:30:00.1234567'})";

        assertRefused(query).hasMessageContainingAll("OUT_DECFLOAT34 holds 1.5E-20", "spile_exact_text");
        sql.run("SET spile_exact_text = true");
        assertThat(sql.row(query)).isEqualTo("1.5E-20|2026-01-15 14:30:00.1234567");
    }

    @Test
    void argumentsGoByPositionUnlessTheyAreOneStruct() throws SQLException {
        assertThat(sql.row("SELECT RESULT, COUNTER FROM sap_rfc_invoke('stfc_changing', 10, 5)"))
                .isEqualTo("15|6");
        assertThat(sql.row("SELECT RESULT, COUNTER FROM sap_rfc_invoke('STFC_CHANGING', NULL, 5)"))
                .isEqualTo("5|6");
        assertThat(sql.row("SELECT ECHOSTRUCT.RFCCHAR1, len(RFCTABLE)"
                        + " FROM sap_rfc_invoke('STFC_STRUCTURE', {RFCCHAR1: true}, [{RFCINT4: 1}])"))
                .isEqualTo("X|2");
        assertRefused("FROM sap_rfc_invoke('STFC_CHANGING', 1, 2, 3)").hasMessageContaining("[START_VALUE, COUNTER]");
    }

    @Test
    void aPathPicksTheRows() throws SQLException {
        String echo = "sap_rfc_invoke('Z_DEMO_ECHO', {IN_DEEP: {FLAT: {INT4: 7}, STRINGS: ['a', 'b'],"
                + " FLAT_TABLE: [{INT4: 1}, {INT4: 2}]}}, path = '%s')";

        assertThat(sql.rows("SELECT FLAT.INT4 FROM " + echo.formatted("/OUT_DEEP")))
                .containsExactly("7");
        assertThat(sql.rows("SELECT INT4 FROM " + echo.formatted("out_deep/flat_table/")))
                .containsExactly("1", "2");
        assertThat(sql.rows("FROM " + echo.formatted("/OUT_DEEP/STRINGS"))).containsExactly("a", "b");
        assertThat(sql.rows("FROM " + echo.formatted("/OUT_DEEP/FLAT/INT4"))).containsExactly("7");
        assertThat(columnsOf(echo.formatted("/OUT_FLAT/INT4"))).containsExactly("INT4 BIGINT");
        assertThat(sql.rows("FROM " + echo.formatted("/ROWS"))).isEmpty();
        assertThat(sql.row("SELECT ok FROM sap_rfc_invoke('RFC_PING')")).isEqualTo("true");

        assertRefused("FROM " + echo.formatted("/OUT_INT4")).hasMessageContaining("select OUT_INT4");
        assertRefused("FROM " + echo.formatted("/OUT_FLAT/INT4/X")).hasMessageContaining("must end at INT4");
        assertRefused("FROM " + echo.formatted("/ROWS/INT4")).hasMessageContaining("must end at ROWS");
        assertRefused("FROM " + echo.formatted("/IN_FLAT")).hasMessageContaining("the module has only [OUT_CHAR,");
    }

    @Test
    void aPathReachesNamesWithSlashes() throws SQLException {
        StructureType type = StructureType.builder("/NS/ROW")
                .field("/BIC/ZN", ScalarType.INT4)
                .build();
        demo.addFunction(FunctionModule.of(
                FunctionDescription.builder("/NS/GET")
                        .exporting("/NS/OUT", type)
                        .build(),
                call -> call.set("/NS/OUT", Map.of("/BIC/ZN", 3))));

        assertThat(sql.row("SELECT \"/BIC/ZN\" FROM sap_rfc_invoke('/NS/GET', path = '//NS/OUT//BIC/ZN')"))
                .isEqualTo("3");
    }

    @Test
    void aTableOfManyBatchesArrivesInOrder() throws SQLException {
        sql.run("SET VARIABLE sent = (SELECT list({RFCINT4: i} ORDER BY i) FROM range(5000) t(i))");

        assertThat(sql.row("""
                SELECT list(RFCINT4)[:5000] = range(5000), count(*)
                FROM sap_rfc_invoke('STFC_STRUCTURE', {RFCTABLE: getvariable('sent')}, path = '/RFCTABLE')
                """)).isEqualTo("true|5001");
    }
}
