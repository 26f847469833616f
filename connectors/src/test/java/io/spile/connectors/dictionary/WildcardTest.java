package io.spile.connectors.dictionary;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class WildcardTest {
    @Property(seed = "1")
    void agreesWithARegularExpression(
            @ForAll @Chars({'a', 'b', '*', '%', '_'}) @StringLength(max = 6) String pattern,
            @ForAll @Chars({'a', 'b', '%'}) @StringLength(max = 6) String text) {
        String regex = pattern.replaceAll("[*%]", ".*").replace('_', '.');

        assertThat(new Wildcard(pattern).matches(text)).isEqualTo(text.matches(regex));
    }

    @Example
    void manyRunsCostNoMoreThanOne() {
        assertThat(new Wildcard("*a".repeat(30) + "b").matches("a".repeat(60))).isFalse();
    }
}
