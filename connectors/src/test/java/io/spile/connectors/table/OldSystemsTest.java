package io.spile.connectors.table;

import static io.spile.demo.Generation.CLASSIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.demo.DemoOptions;
import io.spile.demo.database.Row;
import io.spile.demo.reader.TableCall;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.TableType;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OldSystemsTest {
    private static final String BBP = "BBP_RFC_READ_TABLE";
    private static final DemoOptions OLD = DemoOptions.defaults().withGeneration(CLASSIC);
    private static final int ROWS = 3000;

    @Test
    void aShortDfiesIsEnough() {
        try (Sap sap = new Sap(OLD);
                RfcConnection connection = sap.system.connect()) {
            TableType fields = (TableType)
                    connection.describe("DDIF_FIELDINFO_GET").input("DFIES_TAB").type();
            assertThat(fields.row().byteLength()).isEqualTo(1342);
            assertThat(sap.column("SCARR", "CARRID", ReadOptions.DEFAULT)).contains("LH");
        }
    }

    @Test
    void aTableWithAFloatIsReadByBbpAfterOneDump() {
        try (Sap sap = withFloats(OLD)) {
            assertThat(sap.column("ZBILLING", "ITEM", ReadOptions.DEFAULT))
                    .isEqualTo(IntStream.range(0, ROWS).mapToObj(Long::valueOf).toList());
            assertThat(sap.demo.dumps()).containsExactly("ASSIGN_BASE_WRONG_ALIGNMENT");
            assertThat(sap.demo.tableCalls().stream().skip(1).map(TableCall::module))
                    .containsOnly(BBP);
        }
    }

    @Test
    void namingBbpSparesTheDumpAndNamingAnotherReaderKeepsItOut() {
        try (Sap sap = withFloats(OLD)) {
            assertThat(sap.column("ZBILLING", "ITEM", Sap.through(BBP))).hasSize(ROWS);
            assertThat(sap.demo.dumps()).isEmpty();
            assertThatThrownBy(() -> sap.column("ZBILLING", "ITEM", Sap.through("RFC_READ_TABLE")))
                    .hasMessageContainingAll("ASSIGN_BASE_WRONG_ALIGNMENT", "leave out READ_TABLE_FUNCTION");
        }
    }

    @Test
    void aFloatThatBbpRoundsIsAnErrorAndNoWrongValue() {
        try (Sap sap = withFloats(OLD.withoutDataServices())) {
            assertThatThrownBy(() -> sap.read("ZBILLING", ReadOptions.DEFAULT))
                    .hasMessageContainingAll("RATE (FLTP 16)", "Leave that column out");
        }
    }

    @Test
    void withoutBbpTheDumpIsNamed() {
        try (Sap sap = withFloats(OLD.withoutDataServices().withoutFunctions(BBP))) {
            assertThatThrownBy(() -> sap.column("ZBILLING", "ITEM", ReadOptions.DEFAULT))
                    .hasMessageContainingAll("ASSIGN_BASE_WRONG_ALIGNMENT", "RATE");
        }
    }

    private static Sap withFloats(DemoOptions options) {
        Sap sap = new Sap(options);
        sap.demo.dumpOnFloatColumns();
        sap.addTable(
                "ZBILLING",
                "TRANSP",
                List.of("ITEM:INT4::key", "RATE:FLTP"),
                IntStream.range(0, ROWS)
                        .mapToObj(i -> Row.of(i, "0.1234567890123456"))
                        .toList());
        return sap;
    }
}
