package io.spile.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.rfc.AbapException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClauseTest {
    @RegisterExtension
    static final Systems SYSTEMS = new Systems("""
            {"name": "ZDOORS",
             "fields": [{"name": "MANDT", "type": "CLNT", "key": true},
                        {"name": "ID", "type": "NUMC", "length": 2, "key": true},
                        {"name": "NAME", "type": "CHAR", "length": 10},
                        {"name": "DAY", "type": "DATS"},
                        {"name": "NET", "type": "DEC", "length": 5, "decimals": 2},
                        {"name": "GUID", "type": "RAW", "length": 2}],
             "rows": [["001", "1", "Left door", "20260101", "-1.50", "CAFE"],
                      ["001", "2", "O'Neil", "00000000", "2", "CA00"],
                      ["001", "3", "", "", "10", ""],
                      ["001", "4", null, null, null, null],
                      ["001", "5", "100%", "20251231", "0", "FFFF"],
                      ["800", "6", "Hidden", "20260101", "0", ""]]}
            """);

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            ID = '1'                                ; 01
            zdoors~ID = 3                           ; 03
            id eq 2                                 ; 02
            NAME = 'O''Neil'                        ; 02
            NAME = 'o''neil'                        ; ``
            NAME = ' '                              ; 03
            NAME <> 'X'                             ; 01 02 03 05
            NOT NAME = 'X'                          ; 01 02 03 05
            NAME IS NULL                            ; 04
            DAY < '20260101'                        ; 02 03 05
            NET BETWEEN '-1.5' AND '2'              ; 01 02 05
            NET = '1.5-'                            ; 01
            GUID = 'CAFE'                           ; 01
            ID NOT IN ( '01', '02' )                ; 03 04 05
            NAME LIKE '_''N%'                       ; 02
            NAME LIKE '%#%' ESCAPE '#'              ; 05
            ID = 1 OR ID = 2 AND NET > 5            ; 01
            ( ID = 1 OR ID = 3 ) AND NET > 5        ; 03
            ID = 1 " OR ID = 2                      ; 01
            * ID = 1                                ; 01 02 03 04 05
            """)
    void finds(String clause, String ids) {
        assertThat(String.join(" ", doors(Generation.CURRENT, clause).sorted().lines()))
                .isEqualTo(ids);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ID != 1",
                "ID=1",
                "(ID = 1)",
                ") ID = 1 (",
                "ID = 1 AN",
                "MANDT = '001'",
                "NOPE = 1",
                "ID = '100'",
                "DAY = '2026-01-01'",
                "NET = '1.234'",
                "ZOTHER~ID = 1",
                "ZDOORS~MANDT = '001'",
                "NAME = 'open"
            })
    void refuses(String clause) {
        AbapException refusal = doors(Generation.CURRENT, clause).exception();
        assertThat(refusal.key()).isEqualTo("OPTION_NOT_VALID");
        assertThat(refusal.abapMessage().variables())
                .startsWith("DB_Error on", "ZDOORS")
                .allMatch(text -> text.length() <= 50);
    }

    @Test
    void joinsLinesWithNoAndButNeverInsideAToken() {
        assertThat(doors(Generation.CURRENT, "ID =", "1").lines()).containsExactly("01");
        assertThat(doors(Generation.CURRENT, "ID = 1", "NET < 0").exception()).isNotNull();
        assertThat(doors(Generation.CURRENT, "NAME = '10", "0%'").exception()).isNotNull();
    }

    /** A slash stands for a new line. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            NAME = 'Left door'          ; CURRENT
            NAME = 'update()'           ; CURRENT
            NAME = 'ALL RIGHTS'         ; EARLY
            NAME = 'a join b'           ; EARLY CURRENT
            NAME = ':-)'                ; EARLY
            NAME = ')('                 ; ``
            NAME = 'a|b'                ; EARLY CURRENT
            NAME = '{'                  ; EARLY CURRENT
            ( ID = 1                    ; EARLY CURRENT
            ID = 1 AND DELETED = 'X'    ; EARLY
            ID = 1 AND/DELETED = 'X'    ; ``
            ID = 1 AND LAST_UPDATE/= 1  ; CURRENT
            """)
    void eachReworkScreensInItsOwnWayAndAuditsWhatItRefuses(String clause, String screeners) {
        for (Generation generation : Generation.values()) {
            DemoSystem system = SYSTEMS.system(generation);
            system.resetStatistics();
            Client.Request read = doors(generation, clause.split("/", -1)).with("NO_DATA", "X");
            if (screeners.contains(generation.name())) {
                assertThat(read.exception()).hasMessageContainingAll("OPTION_NOT_VALID", "suspect WHERE-Clause");
                assertThat(system.auditEvents()).containsExactly(clause.replace('/', ' '));
            } else {
                read.call();
                assertThat(system.auditEvents()).isEmpty();
            }
        }
    }

    @Test
    void olderGenerationsNeedNoBlanks() {
        assertThat(doors(Generation.EARLY, "(NAME='Left door')").lines()).containsExactly("01");
        assertThat(doors(Generation.CLASSIC, "(NAME='Left door')").lines()).containsExactly("01");
    }

    @Test
    void classicDumps() {
        assertThat(doors(Generation.CLASSIC, "ID != 1").dump().runtimeError()).isEqualTo("SAPSQL_PARSE_ERROR");
        assertThat(doors(Generation.CLASSIC, "ID = '100'").dump().runtimeError())
                .isEqualTo("SAPSQL_DATA_LOSS");
    }

    @Test
    void largeObjectsAllowOnlyIsNull() {
        assertThat(SYSTEMS.current().read("ZTYPES", "ID").where("F_STRG = 'a'").exception())
                .isNotNull();
        assertThat(SYSTEMS.current()
                        .read("ZTYPES", "ID")
                        .where("F_STRG IS NULL OR F_SSTR = 'short'")
                        .sorted()
                        .lines())
                .containsExactly("0001", "0007");
    }

    @Test
    void theClientOfACrossClientTableIsAnOrdinaryField() {
        assertThat(SYSTEMS.current()
                        .read("T000", "MANDT")
                        .where("MANDT <> '001'")
                        .sorted()
                        .lines())
                .containsExactly("000", "800");
    }

    private static Client.Request doors(Generation generation, String... lines) {
        return SYSTEMS.client(generation).read("ZDOORS", "ID").where(lines);
    }
}
