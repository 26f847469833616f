package io.spile.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spile.rfc.Parameter;
import io.spile.rfc.Structure;
import io.spile.rfc.TableType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MetadataTest {
    @RegisterExtension
    static final Systems SYSTEMS = new Systems();

    private final Client client = SYSTEMS.current();

    /** Clients have these widths built in, since they cannot ask for them first. */
    @Test
    void hasThePublishedLayout() {
        assertThat(client.connection().describe("RFC_METADATA_GET").parameters())
                .filteredOn(parameter -> parameter.type() instanceof TableType)
                .extracting(
                        Parameter::name,
                        parameter -> ((TableType) parameter.type()).row().byteLength())
                .containsExactlyInAnyOrder(
                        tuple("FUNCTIONNAMES", 90),
                        tuple("DATATYPES", 120),
                        tuple("KNOWN_DATATYPES", 120),
                        tuple("PARAMETERS", 464),
                        tuple("DATATYPESCONT", 424),
                        tuple("INDIRECTTYPES", 180),
                        tuple("FUNC_ERRORS", 630),
                        tuple("DD_ERRORS", 690));
    }

    @Test
    void describesAFunctionWithEachOfItsTypesOnce() {
        Structure reply = deep("STFC_DEEP_TABLE").call();
        assertThat(lines(reply, "PARAMETERS", "FUNCNAME", "PARAMETER", "TABNAME", "EXID"))
                .contains("STFC_DEEP_TABLE IMPORT_TAB STFCCPLXT_T h", "STFC_DEEP_TABLE RESPTEXT  C");
        assertThat(lines(reply, "DATATYPESCONT", "TYPENAME", "FIELDNAME", "FIELDTYPE", "INTTYPE"))
                .containsExactly(
                        "STFCCPLXT_T  STFCCPLXT v",
                        "STFCCPLXT I  I",
                        "STFCCPLXT C  C",
                        "STFCCPLXT STR  g",
                        "STFCCPLXT XSTR  y");
    }

    @Test
    void givesOffsetsAndLengthsInBothWidthsOfACharacter() {
        Structure reply = deep("STFC_STRUCTURE").call();
        assertThat(lines(
                        reply,
                        "DATATYPESCONT",
                        "FIELDNAME",
                        "TABLENGTH",
                        "TABLENGTH_UC",
                        "OFFSET_UC",
                        "INTLEN",
                        "INTLEN_UC"))
                .hasSize(12)
                .endsWith("RFCDATA2 000144 000264 000164 000050 000100");
    }

    @Test
    void leavesOutKnownTypesAndThoseThatOnlyADeepCallGets() {
        Structure known = deep("STFC_DEEP_TABLE")
                .with("KNOWN_DATATYPES", List.of(Map.of("TABNAME", "STFCCPLXT")))
                .call();
        assertThat(lines(known, "DATATYPESCONT", "TYPENAME")).containsExactly("STFCCPLXT_T");
        assertThat(deep("STFC_DEEP_TABLE").with("DEEP", "").call().table("DATATYPESCONT"))
                .isEmpty();
    }

    @Test
    void reportsWhatIsMissingBesideWhatIsNot() {
        Structure reply = deep("Z_NONE")
                .with("DATATYPES", List.of(Map.of("TABNAME", "ZNONE"), Map.of("TABNAME", "TCURX")))
                .call();
        assertThat(lines(reply, "FUNC_ERRORS", "FUNCNAME", "EXCEPTION")).containsExactly("Z_NONE FU_NOT_FOUND");
        assertThat(lines(reply, "DD_ERRORS", "TABNAME", "EXCEPTION")).containsExactly("ZNONE NOT_FOUND");
        assertThat(lines(reply, "DATATYPESCONT", "FIELDNAME")).containsExactly("CURRKEY", "CURRDEC");
    }

    private Client.Request deep(String function) {
        return client.request("RFC_METADATA_GET")
                .with("DEEP", "X")
                .with("FUNCTIONNAMES", List.of(Map.of("FUNCTIONNAME", function)));
    }

    private static List<String> lines(Structure reply, String table, String... columns) {
        return reply.table(table).stream()
                .map(row -> Arrays.stream(columns).map(row::text).collect(Collectors.joining(" ")))
                .toList();
    }
}
