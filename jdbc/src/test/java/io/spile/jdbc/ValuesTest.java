package io.spile.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated("It sets the JVM's time zone")
class ValuesTest {
    private static final TimeZone ZONE = TimeZone.getDefault();
    private static final Calendar UTC = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
    private static final LocalDateTime SKIPPED = LocalDateTime.parse("2026-03-29T02:30:00");

    private static Sql sql;

    @BeforeAll
    static void open() throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        sql = Sql.open();
    }

    @AfterAll
    static void close() throws SQLException {
        TimeZone.setDefault(ZONE);
        sql.close();
    }

    @Test
    void anHourThatSummerTimeSkipsIsKeptOrRefused() throws SQLException {
        ResultSet row = row("TIMESTAMP '2026-03-29 02:30:00' AS posted, TIMESTAMP '2026-03-29 03:30:00.25'");

        assertThat(row.getString(1)).isEqualTo("2026-03-29 02:30:00.0");
        assertThat(row.getObject(1)).isEqualTo(SKIPPED);
        assertThat(row.getObject(1, LocalDateTime.class)).isEqualTo(SKIPPED);
        assertThat(row.getTimestamp(1, UTC).toInstant()).isEqualTo("2026-03-29T02:30:00Z");
        assertThat(row.getTime(1)).hasToString("02:30:00");
        assertThatThrownBy(() -> row.getTimestamp("POSTED"))
                .isInstanceOf(SQLDataException.class)
                .hasMessageContainingAll("posted holds 2026-03-29 02:30:00", "java.time");
        assertThat(row.getObject(2)).isEqualTo(Timestamp.valueOf("2026-03-29 03:30:00.25"));
    }

    @Test
    void soItIsInListsStructsAndMaps() throws SQLException {
        String skipped = "TIMESTAMP '2026-03-29 02:30:00'";
        ResultSet row = row("[NULL, {due: %s}, {due: TIMESTAMP '2026-01-01'}], MAP {'k': [%1$s]}".formatted(skipped));

        Object[] structs = (Object[]) row.getArray(1).getArray();
        assertThat(((Struct) structs[1]).getAttributes()).containsExactly(SKIPPED);
        assertThat(((Struct) structs[2]).getAttributes()).containsExactly(Timestamp.valueOf("2026-01-01 00:00:00"));
        assertThat((Object[]) ((Array) ((Map<?, ?>) row.getObject(2)).get("k")).getArray())
                .containsExactly(SKIPPED);
        assertThat(row.getString(1)).contains("02:30:00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2026-03-29T00:30:00Z", "2026-10-25T00:30:00Z", "2026-10-25T01:30:00Z", "0001-01-01T00:00:00Z"})
    void anInstantIsTheSameInEveryClass(Instant instant) throws SQLException {
        ResultSet row = row("TIMESTAMPTZ '%s', [TIMESTAMPTZ '%1$s']".formatted(instant));

        assertThat(((OffsetDateTime) row.getObject(1)).toInstant()).isEqualTo(instant);
        assertThat(row.getTimestamp(1).toInstant()).isEqualTo(instant);
        assertThat(row.getTimestamp(1, UTC).toInstant()).isEqualTo(instant);
        assertThat(OffsetDateTime.parse(row.getString(1)).toInstant()).isEqualTo(instant);
        assertThat(((OffsetDateTime) ((Object[]) row.getArray(2).getArray())[0]).toInstant())
                .isEqualTo(instant);
    }

    @Test
    void daysThatTheJulianCalendarLacksAreKeptOrRefused() throws SQLException {
        ResultSet row =
                row("DATE '1582-10-10', DATE '0001-01-01', DATE '2026-01-31', TIME '10:00:00.5', DATE 'infinity'");

        assertThat(row.getObject(1, LocalDate.class)).isEqualTo("1582-10-10");
        assertThatThrownBy(() -> row.getDate(1)).hasMessageContaining("1582-10-10");
        assertThatThrownBy(() -> row.getTimestamp(1)).hasMessageContaining("1582-10-10");
        assertThat(row.getDate(2)).hasToString("0001-01-01");
        assertThat(row.getDate(3, UTC).getTime())
                .isEqualTo(Instant.parse("2026-01-31T00:00:00Z").toEpochMilli());
        assertThat(row.getTime(4, UTC).getTime()).isEqualTo(36_000_500);
        assertThat(row.getString(5)).isEqualTo("infinity");
    }

    @Test
    void anyDayAndTimeComesBackAsItWasSet() throws SQLException {
        Random random = new Random(15);
        try (PreparedStatement echo = sql.connection().prepareStatement("SELECT ?::DATE, ?::TIMESTAMP")) {
            for (int i = 0; i < 200; i++) {
                LocalDate day = i < 20
                        ? LocalDate.of(1582, 10, 1 + i)
                        : LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059));
                LocalDateTime moment = day.atStartOfDay().plusNanos(random.nextLong(86_400_000_000L) * 1000);
                echo.setObject(1, day);
                echo.setObject(2, moment);
                ResultSet row = first(echo);
                assertThat(row.getString(1)).isEqualTo(day.toString());
                assertThat(row.getObject(2, LocalDateTime.class)).isEqualTo(moment);
                if (day.getYear() != 1582) {
                    echo.setDate(1, row.getDate(1, UTC), UTC);
                    echo.setTimestamp(2, row.getTimestamp(2, UTC), UTC);
                    row = first(echo);
                    assertThat(row.getObject(1)).isEqualTo(day);
                    assertThat(row.getObject(2, LocalDateTime.class)).isEqualTo(moment);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "9007199254740993, java.lang.Integer",
        "9223372036854775808, java.lang.Long",
        "12.50, java.lang.Long",
        "0.5::DOUBLE, java.math.BigInteger",
        "32768, java.lang.Short",
        "200, java.lang.Byte",
        "1e300, java.lang.Float",
        "2, java.lang.Boolean",
        "257, java.lang.Boolean",
        "chr(89), java.lang.Boolean",
        "chr(89), java.lang.Integer"
    })
    void whatAClassCannotHoldIsAnError(String value, Class<?> type) throws SQLException {
        ResultSet row = row(value + " AS amount");

        assertThatThrownBy(() -> row.getObject(1, type))
                .isInstanceOf(SQLDataException.class)
                .hasMessageStartingWith("amount holds");
    }

    @Test
    void whatItCanHoldIsConverted() throws SQLException {
        ResultSet row = row("9007199254740993, 12.00, '0400', 'X', 0::DECIMAL(38,14), NULL::DOUBLE, '\\x01'::BLOB");

        assertThatThrownBy(() -> row.getInt(1)).hasMessageContaining("9007199254740993");
        assertThat(row.getLong(1)).isEqualTo(9007199254740993L);
        assertThat(row.getInt(2)).isEqualTo(12);
        assertThat(row.getShort(3)).isEqualTo((short) 400);
        assertThat(row.getBoolean(4)).isTrue();
        assertThat(row.getString(5)).isEqualTo("0.00000000000000");
        assertThat(row.getDouble(6)).isZero();
        assertThat(row.wasNull()).isTrue();
        assertThat(row.getBytes(7)).containsExactly(1);
        assertThat(row.getBinaryStream(7)).hasBinaryContent(new byte[] {1});
        assertThat(row.wasNull()).isFalse();
        assertThatThrownBy(() -> row.getString(8)).hasMessageContaining("no column 8");
    }

    @Test
    void aParameterKeepsItsValueToo() throws SQLException {
        try (PreparedStatement echo = sql.connection().prepareStatement("SELECT ?::VARCHAR")) {
            echo.setObject(1, new BigDecimal("12345678901234567890.12"), Types.NUMERIC);
            assertThat(first(echo).getString(1)).isEqualTo("12345678901234567890.12");
            echo.setBigDecimal(1, new BigDecimal("1E+3"));
            assertThat(first(echo).getString(1)).isEqualTo("1000");
            echo.setObject(1, Date.valueOf("2026-01-31"), JDBCType.DATE);
            assertThat(first(echo).getString(1)).isEqualTo("2026-01-31");
            Time time = Time.valueOf("23:59:59");
            echo.setTime(1, time);
            time.setTime(0);
            assertThat(first(echo).getString(1)).isEqualTo("23:59:59");
            assertThatThrownBy(() -> echo.setObject(1, 9007199254740993L, Types.INTEGER))
                    .hasMessageContaining("Parameter 1");
        }
    }

    @Test
    void soDoLongDecimalsInstantsAndElements() throws SQLException {
        try (PreparedStatement echo = sql.connection().prepareStatement("SELECT ?::TIMESTAMPTZ, ?::DATE[]::VARCHAR")) {
            Timestamp repeatedHour = Timestamp.from(Instant.parse("2026-10-25T00:30:00Z"));
            echo.setTimestamp(1, repeatedHour, UTC);
            echo.setArray(2, sql.connection().createArrayOf("DATE", new Object[] {LocalDate.of(1582, 10, 10)}));
            assertThat(first(echo).getTimestamp(1)).isEqualTo(repeatedHour);
            assertThat(first(echo).getString(2)).isEqualTo("[1582-10-10]");
            assertThatThrownBy(() -> echo.setBigDecimal(1, new BigDecimal("1E-40")))
                    .hasMessageContaining("38 digits");
        }
        assertThat(row("pow(2, 60)").getLong(1)).isEqualTo(1L << 60);
        assertThat(row("TIMESTAMP '2026-03-29 02:30:00'::VARIANT").getObject(1)).isEqualTo(SKIPPED);
        assertThatThrownBy(() -> row("[TIME '24:00:00']"))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("Cast it");
    }

    private static ResultSet row(String values) throws SQLException {
        return first(sql.connection().prepareStatement("SELECT " + values));
    }

    private static ResultSet first(PreparedStatement query) throws SQLException {
        ResultSet rows = query.executeQuery();
        assertThat(rows.next()).isTrue();
        return rows;
    }
}
