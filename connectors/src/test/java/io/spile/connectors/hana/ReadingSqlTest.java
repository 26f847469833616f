package io.spile.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingSqlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "DELETE FROM T",
                "/* SELECT */ CALL P()",
                "SELECT 1 FROM DUMMY; DROP TABLE T",
                "SELECT 1 FROM DUMMY) T, (SELECT 2 FROM DUMMY",
                "SELECT (1 FROM DUMMY",
                "SELECT 'a FROM DUMMY",
                "SELECT 1 FROM DUMMY /*",
                "SELECT ? FROM DUMMY",
                "SELECT * FROM T for /**/ update",
                "SELECT * FROM T INTO OTHER",
                "SELECT S.nextval FROM DUMMY"
            })
    void refuses(String sql) {
        assertThatIllegalArgumentException().isThrownBy(() -> ReadingSql.query("query", sql));
    }

    @Test
    void dropsCommentsAndALastSemicolon() {
        assertThat(ReadingSql.query("query", "-- it's mine\r\n(select/* ) */1 FROM DUMMY); -- end"))
                .isEqualTo("(select 1 FROM DUMMY)");
    }

    @Property(tries = 200, seed = "9")
    void leavesTextAndNamesAlone(
            @ForAll @Chars({'\'', '"', ';', '(', ')', '-', '/', '*', '?', '\n', 'a'}) String text) {
        String sql = "SELECT '" + text.replace("'", "''") + "' FROM " + HanaTable.quote(text);
        assertThat(ReadingSql.query("query", sql)).isEqualTo(sql);
    }
}
