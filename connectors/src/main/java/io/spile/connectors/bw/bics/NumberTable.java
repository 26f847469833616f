package io.spile.connectors.bw.bics;

import io.spile.rfc.Call;
import io.spile.rfc.Field;
import io.spile.rfc.ScalarType;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/** Some numeric fields of a table, collected as its rows arrive, with no object for a row. */
final class NumberTable {
    private static final int CHUNK_ROWS = 1 << 12;
    private static final Set<ScalarType> PLAIN =
            Set.of(ScalarType.INT1, ScalarType.INT2, ScalarType.INT4, ScalarType.FLOAT);

    private final String name;
    private final StructureType type;
    private final List<Field> fields = new ArrayList<>();

    /** In chunks, so that growing never needs room for a second copy. A double holds any INT4 exactly. */
    private final List<double[]> chunks = new ArrayList<>();

    private int size;

    NumberTable(Call call, String name) {
        this.name = name;
        if (!(call.function().output(name).type() instanceof TableType table
                && table.row() instanceof StructureType row)) {
            throw new IllegalArgumentException(name + " is no table of structures");
        }
        this.type = row;
    }

    /** Has a field collected, and gives its position for {@link #get}. */
    int require(String field) {
        fields.add(type.field(field)
                .orElseThrow(() -> new IllegalArgumentException("this system's " + name + " has no field " + field)));
        return fields.size() - 1;
    }

    /** As {@link #require}, but -1 if this release lacks the field. */
    int optional(String field) {
        return type.field(field).isPresent() ? require(field) : -1;
    }

    /** @param afterRows told the number of rows so far; it may throw to end the call */
    Call collect(Call call, IntConsumer afterRows) {
        if (type.isFlat()
                && fields.stream()
                        .allMatch(field -> field.type() instanceof ScalarType scalar && PLAIN.contains(scalar))) {
            return call.streaming(name, (images, offset, width, count) -> {
                ByteBuffer buffer = ByteBuffer.wrap(images).order(ByteOrder.LITTLE_ENDIAN);
                for (int row = 0; row < count; row++) {
                    addImage(buffer, offset + row * width);
                }
                afterRows.accept(size);
            });
        }
        return call.streamingStructures(name, row -> {
            add(row);
            afterRows.accept(size);
        });
    }

    int size() {
        return size;
    }

    double get(int row, int position) {
        return chunks.get(row / CHUNK_ROWS)[row % CHUNK_ROWS * fields.size() + position];
    }

    /** Zero for a field that this release lacks. */
    int integer(int row, int position) {
        return position < 0 ? 0 : (int) get(row, position);
    }

    private void addImage(ByteBuffer images, int start) {
        int at = grow();
        double[] chunk = chunks.getLast();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            int offset = start + field.offset();
            chunk[at + i] = switch (((ScalarType) field.type()).kind()) {
                case INT1 -> Byte.toUnsignedInt(images.get(offset));
                case INT2 -> images.getShort(offset);
                case INT4 -> images.getInt(offset);
                default -> images.getDouble(offset);
            };
        }
    }

    private void add(Structure row) {
        int at = grow();
        for (int i = 0; i < fields.size(); i++) {
            String field = fields.get(i).name();
            chunks.getLast()[at + i] = row.get(field) instanceof Number number
                    ? number.doubleValue()
                    : row.decimal(field).doubleValue();
        }
    }

    /** Makes room for a row, and gives its place in the last chunk. */
    private int grow() {
        if (size % CHUNK_ROWS == 0) {
            chunks.add(new double[CHUNK_ROWS * fields.size()]);
        }
        return size++ % CHUNK_ROWS * fields.size();
    }
}
