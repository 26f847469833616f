package io.spile.connectors.table.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.connectors.table.field.TableField;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CutTest {
    private static final List<TableField> FIELDS = List.of(field(0, "A"), field(1, "B"));

    @Test
    void aClauseSpellsTheOrderOfTuples() {
        Cut cut = Cut.between(key("LH", "1"), key("LH", "O'Neil"), FIELDS).orElseThrow();
        assertThat(cut.above(FIELDS, 0).text()).isEqualTo("A >= 'LH' AND ( A > 'LH' OR B >= 'O''Neil' )");
        assertThat(cut.below(FIELDS, 0).text()).isEqualTo("A <= 'LH' AND ( A < 'LH' OR B < 'O''Neil' )");
    }

    @Test
    void keysThatSapRefusesAreCutByTheirStart() {
        assertThat(Cut.between(key("Join us", ""), key("Left door", ""), FIELDS))
                .hasValueSatisfying(
                        cut -> assertThat(cut.above(FIELDS, 0).text()).isEqualTo("A >= 'Left'"));
        assertThat(Cut.between(key("Left door", ""), key("Left wing", ""), FIELDS))
                .isEmpty();
    }

    @Property(seed = "1", tries = 2000)
    void aCutLiesBetweenItsKeysAndCanBeSent(@ForAll("keys") Key one, @ForAll("keys") Key other) {
        List<Key> keys = Stream.of(one, other).sorted().toList();
        Optional<Cut> cut = Cut.between(keys.get(0), keys.get(1), FIELDS);
        cut.ifPresent(between -> {
            assertThat(between.sideOf(keys.get(0))).isNegative();
            assertThat(between.sideOf(keys.get(1))).isPositive();
            assertThat(between.above(FIELDS, 0).text()).doesNotContain("{", "Left ", "\t", "😀");
        });
    }

    @Provide
    Arbitrary<Key> keys() {
        return Arbitraries.of("a", "b", " a", "{", "Left", " ", "\t", "😀")
                .list()
                .ofMaxSize(3)
                .map(parts -> String.join("", parts).replaceFirst(" +$", ""))
                .tuple2()
                .map(values -> key(values.get1(), values.get2()));
    }

    private static Key key(String... values) {
        return new Key(Stream.of(values).map(KeyValue::ofText).toList());
    }

    private static TableField field(int index, String name) {
        return new TableField(index, name, "CHAR", 20, 0, true, "", "", "");
    }
}
