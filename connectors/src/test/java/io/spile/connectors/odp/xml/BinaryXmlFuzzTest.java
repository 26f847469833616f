package io.spile.connectors.odp.xml;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.connectors.table.field.TableField;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.SourceException;
import io.spile.spi.scan.Vectors;
import io.spile.testing.FuzzTarget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A package is refused or read, and gives the same values when it comes compressed. */
public class BinaryXmlFuzzTest implements FuzzTarget {
    private static final List<Layout.Output> OUTPUTS = List.of(
            output("C", "CHAR", 5, 0),
            output("N", "NUMC", 4, 0),
            output("G", "STRG", 0, 0),
            output("D", "DATS", 8, 0),
            output("T", "TIMS", 6, 0),
            output("U", "UTCL", 27, 0),
            output("S", "INT2", 5, 0),
            output("L", "INT8", 19, 0),
            output("P", "DEC", 13, 2),
            output("Q", "DEC", 31, 14),
            output("F", "FLTP", 16, 16),
            output("E", "D34N", 34, 0),
            output("X", "RAW", 4, 0),
            output("Y", "RSTR", 0, 0));

    public static void fuzzerTestOneInput(byte[] xml) {
        assertThat(read(new DataPackage(storedBlock(xml), true))).isEqualTo(read(new DataPackage(xml, false)));
    }

    private static Optional<String> read(DataPackage data) {
        List<Object> values = new ArrayList<>();
        try (PackageReader reader = new PackageReader(data, new Layout("the test", OUTPUTS, List.of("C"), true))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    for (int column = 0; column < OUTPUTS.size(); column++) {
                        values.add(Vectors.get(
                                OUTPUTS.get(column).type(), batch.vectors().get(column), row));
                    }
                }
            }
            return Optional.of(Arrays.deepToString(values.toArray()));
        } catch (SourceException e) {
            return Optional.empty();
        }
    }

    /** The simplest DEFLATE. */
    private static byte[] storedBlock(byte[] bytes) {
        return ByteBuffer.allocate(5 + bytes.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) 1)
                .putShort((short) bytes.length)
                .putShort((short) ~bytes.length)
                .put(bytes)
                .array();
    }

    private static Layout.Output output(String name, String type, int length, int decimals) {
        TableField field = new TableField(0, name, type, length, decimals, false, "", "", "");
        return new Layout.Output(field, field.columnType(false), false);
    }
}
