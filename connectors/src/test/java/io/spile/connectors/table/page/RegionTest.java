package io.spile.connectors.table.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.connectors.table.clause.Condition;
import io.spile.connectors.table.field.SapTable;
import io.spile.connectors.table.field.TableField;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RegionTest {
    private static final SapTable TABLE = new SapTable(
            "TST",
            "ZTABLE",
            "TRANSP",
            IntStream.range(0, 3)
                    .mapToObj(index -> new TableField(index, "K" + index, "NUMC", 1, 0, true, "", "", ""))
                    .toList());
    /** Each has one digit for each field. */
    private static final List<String> KEYS = IntStream.range(0, 64)
            .mapToObj(key -> "" + key / 16 + key / 4 % 4 + key % 4)
            .toList();

    @Property(seed = "1", tries = 1000)
    void theClausesOfSeekablePartsFindEachKeyOnceAndInOrder(@ForAll("cuts") List<Cut> cuts) {
        List<String> found = new ArrayList<>();
        for (Region piece : Region.whole(TABLE).getFirst().split(cuts)) {
            for (List<Region> rest = List.of(piece); !rest.isEmpty(); ) {
                Region part = rest.getFirst().seekablePart();
                Condition clause = part.condition(TABLE);
                assertThat(clause).isNotEqualTo(Condition.FALSE);
                KEYS.stream().filter(key -> holds(clause, key)).forEach(found::add);
                rest = rest.getFirst().beyond(part);
            }
        }
        assertThat(found).isEqualTo(KEYS);
    }

    @Provide
    Arbitrary<List<Cut>> cuts() {
        Arbitrary<Key> prefixes = Arbitraries.of("0", "1", "2", "3")
                .map(KeyValue::ofText)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(Key::new);
        return Combinators.combine(prefixes, Arbitraries.of(true, false), Arbitraries.of(0, 1, 2))
                .as((prefix, after, pinned) -> new Cut(prefix, after).pinning(pinned))
                .list()
                .ofMaxSize(6)
                .map(cuts -> cuts.stream().sorted().toList());
    }

    private static boolean holds(Condition clause, String key) {
        return switch (clause.kind()) {
            case AND -> clause.terms().stream().allMatch(term -> holds(term, key));
            case OR -> clause.terms().stream().anyMatch(term -> holds(term, key));
            case SIMPLE -> {
                List<String> words = clause.words();
                int order =
                        key.charAt(words.get(0).charAt(1) - '0') - words.get(2).charAt(1);
                yield words.get(1).contains(order < 0 ? "<" : order > 0 ? ">" : "=");
            }
        };
    }
}
