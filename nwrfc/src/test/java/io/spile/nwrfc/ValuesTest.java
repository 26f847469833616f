package io.spile.nwrfc;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.rfc.Call;
import io.spile.rfc.Direction;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Parameter;
import io.spile.rfc.ProtocolException;
import io.spile.rfc.ScalarType;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import io.spile.rfc.UtcLong;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValuesTest extends SdkTest {
    private static final Map<String, Object> EXTREMES = Map.ofEntries(
            Map.entry("C", " ä😀"),
            Map.entry("N", "0042"),
            Map.entry("D", "99991231"),
            Map.entry("T", "240000"),
            Map.entry("X", new byte[] {-1, 0, 7}),
            Map.entry("P", new BigDecimal("-99999999999999999999999999999.99")),
            Map.entry("I1", 255),
            Map.entry("I2", -32768),
            Map.entry("I4", Integer.MIN_VALUE),
            Map.entry("I8", Long.MIN_VALUE),
            Map.entry("F", Double.MIN_VALUE),
            Map.entry("D16", new BigDecimal("9.999999999999999E+384")),
            Map.entry("D34", new BigDecimal("-1.234567890123456789012345678901234E-6143")),
            Map.entry("UTC", UtcLong.of(Instant.parse("9999-12-31T23:59:59.9999999Z"))));

    @Test
    void describesAFunctionAsTheSdkDoes() {
        FunctionDescription echo = connection.describe("z_echo");

        assertThat(echo.name()).isEqualTo("Z_ECHO");
        assertThat(echo.input("FLAG"))
                .isEqualTo(new Parameter("FLAG", Direction.IMPORT, ScalarType.chars(1), true, "'X'", "About FLAG"));
        assertThat(echo.parameters())
                .extracting(each -> each.direction().code())
                .containsExactly("I", "E", "I", "E", "C", "T");
        StructureType deep = (StructureType) echo.input("IN").type();
        assertThat(echo.input("ROWS").type()).isEqualTo(TableType.of(deep));
        assertThat(deep.field("LINES").orElseThrow().type()).isEqualTo(new TableType("ZSTRINGS", ScalarType.STRING));
        assertThat(((StructureType) deep.field("FLAT").orElseThrow().type()).fields())
                .extracting(field -> field.type().toString())
                .containsExactly(
                        "CHAR(5)",
                        "NUMC(4)",
                        "DATE",
                        "TIME",
                        "RAW(3)",
                        "PACKED(31,2)",
                        "INT1",
                        "INT2",
                        "INT4",
                        "INT8",
                        "FLOAT",
                        "DECFLOAT16",
                        "DECFLOAT34",
                        "UTCLONG");
        assertThat(connection.describe("Z_FAIL").exceptions()).containsExactly("NOT_FOUND");
    }

    @Test
    void refusesATypeByName() {
        assertThatThrownBy(() -> connection.describe("Z_OBJECT"))
                .isInstanceOf(ProtocolException.class)
                .hasMessageContainingAll("Z_OBJECT", "REFERENCE", "not supported");
    }

    @Test
    void everyTypeComesBackAsItWasSent() {
        Map<String, Object> deep = Map.of(
                "S", "long ".repeat(10_000), "XS", new byte[70_000], "FLAT", EXTREMES, "LINES", List.of("a b ", ""));
        Call call = call("Z_ECHO").with("IN", deep).with("COUNTER", 41).with("ROWS", List.of(deep, Map.of()));

        Structure result = connection.call(call);

        assertThat(result.get("OUT")).isEqualTo(call.inputs().get("IN"));
        assertThat(result.structure("OUT").structure("FLAT").get("D34")).isEqualTo(EXTREMES.get("D34"));
        assertThat(result.integer("COUNTER")).isEqualTo(42);
        assertThat(result.table("ROWS"))
                .hasSize(3)
                .startsWith(call.inputs().table("ROWS").toArray(new Structure[0]));
        assertThat(result.table("ROWS").getLast().text("S")).isEqualTo("added");
    }

    @Test
    void randomValuesComeBackAsTheyWereSent() {
        Random random = new Random(7);
        for (int i = 0; i < 200; i++) {
            Map<String, Object> flat = Map.of(
                    "C", String.valueOf((char) random.nextInt(1, 0xD800)),
                    "P", BigDecimal.valueOf(random.nextLong(), 2),
                    "F", random.nextGaussian(),
                    "D34", BigDecimal.valueOf(random.nextLong(), random.nextInt(-6000, 6000)),
                    "UTC", new UtcLong(random.nextLong(3_155_380_704_000_000_000L)));
            Call call = call("Z_ECHO").with("IN", Map.of("FLAT", flat));
            assertThat(connection.call(call).get("OUT")).isEqualTo(call.inputs().get("IN"));
        }
    }

    @Test
    void whatWasNotSetIsInitial() {
        Call call = call("Z_ECHO");
        assertThat(connection.call(call).get("OUT"))
                .isEqualTo(call.function().output("OUT").type().initial());
    }

    @Test
    void onlyWhatIsSetOrWantedTravels() {
        Structure result = connection.call(call("Z_ECHO").with("COUNTER", 1).only("ACTIVE"));
        assertThat(result.toMap()).isEqualTo(Map.of("ACTIVE", "IN ACTIVE COUNTER "));
    }

    @Test
    void aFieldThatAnOlderReleaseLacksIsInitial() {
        StructureType newer =
                StructureType.builder("ZLINE").chars("WA", 8).numc("ADDED", 2).build();
        Call call = Call.of(FunctionDescription.builder("Z_ROWS")
                .importing("COUNT", ScalarType.INT4)
                .tables("DATA", newer)
                .build());

        assertThat(connection.call(call.with("COUNT", 1)).table("DATA")).containsExactly(newer.valueOf("ä😀0", "00"));
    }

    @Test
    void streamsToEachKindOfSink() {
        List<String> images = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        List<Structure> structures = new ArrayList<>();
        Call rows = call("Z_ROWS").with("COUNT", 2);

        Structure rest = connection.call(rows.streaming("DATA", (bytes, offset, width, count) -> {
                    for (int at = offset; at < offset + count * width; at += width) {
                        int number = ByteBuffer.wrap(bytes)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .getInt(at + 16);
                        images.add(new String(bytes, at, 16, UTF_16LE) + number);
                    }
                })
                .streamingText("TEXTS", (bytes, offset, length) -> texts.add(new String(bytes, offset, length, UTF_8)))
                .streamingText(
                        "STRINGS", (bytes, offset, length) -> texts.add(new String(bytes, offset, length, UTF_8))));
        connection.call(rows.streamingStructures("DATA", structures::add));

        assertThat(rest.names()).isEmpty();
        assertThat(images).containsExactly("ä😀0    0", "ä😀1    1");
        assertThat(texts).containsExactly("ä😀0", "ä😀1", "ä😀0", "ä😀1");
        assertThat(structures).extracting(row -> row.integer("NUMBER")).containsExactly(0, 1);
    }

    @Test
    void halfAnEmojiReachesASinkAsSapSpellsIt() {
        List<String> texts = new ArrayList<>();

        connection.call(call("Z_ROWS")
                .with("COUNT", 3)
                .streamingText(
                        "STRINGS",
                        (bytes, offset, length) ->
                                texts.add(HexFormat.of().formatHex(bytes, offset, offset + length))));

        assertThat(texts).last().isEqualTo("c3a4" + "f09f9880" + "eda0bd");
    }

    @Test
    void aSinkThatThrowsClosesTheConnection() {
        RuntimeException full = new IllegalArgumentException("full");
        Call call = call("Z_ROWS").with("COUNT", 1).streamingStructures("DATA", _ -> {
            throw full;
        });

        assertThatThrownBy(() -> connection.call(call)).isSameAs(full);
        assertThat(connection.isOpen()).isFalse();
    }
}
