package io.spile.connectors.odata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Predicate.Comparison;
import io.spile.spi.scan.Predicate.Operator;
import io.spile.spi.scan.Rows;
import io.spile.spi.scan.ScanReader;
import io.spile.spi.scan.ScanRequest;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sent depends on what the metadata allows. */
class RestrictionsTest {
    @AutoClose
    final Stage stage = new Stage();

    RestrictionsTest() throws IOException {
        stage.script = visit -> visit.json("{\"d\":[]}");
    }

    String filter(String property, Predicate... terms) {
        stage.metadata = Stage.METADATA.formatted(
                "<Property Name='Cur' Type='Edm.String' sap:semantics='currency-code'/><Property Name='P' " + property
                        + "/>",
                "");
        Rows.of(stage.source("/s/Items"), new Predicate.And(List.of(terms)));
        return stage.visits.getLast().option("$filter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''           | P ne 0 and (P eq 1 or P eq 2) and (P ge 3 and P le 9) and P gt 4 and P eq 5
            single-value | P eq 5
            multi-value  | (P eq 1 or P eq 2)
            interval     | (P ge 3 and P le 9)
            """)
    void aFilterKeepsToItsRestriction(String restriction, String expected) {
        assertThat(filter(
                        "Type='Edm.Int32' sap:filter-restriction='" + restriction + "'",
                        new Comparison(2, Operator.NOT_EQUAL, 0L),
                        new Predicate.In(2, List.of(1L, 2L)),
                        new Comparison(2, Operator.GREATER, 3L),
                        new Comparison(2, Operator.LESS, 9L),
                        new Comparison(2, Operator.GREATER, 4L),
                        new Comparison(2, Operator.EQUAL, 5L)))
                .isEqualTo(expected);
    }

    @Test
    void whatSapMayCompareOtherwiseStaysHere() {
        assertThat(filter(
                        "Type='Edm.String'",
                        new Comparison(2, Operator.GREATER, "A"),
                        new Predicate.Like(2, "A%"),
                        new Predicate.IsNull(2)))
                .isEmpty();
        assertThat(filter(
                        "Type='Edm.Decimal' Precision='9' Scale='3' sap:unit='Cur'",
                        new Comparison(2, Operator.GREATER, BigDecimal.TEN)))
                .isEmpty();
        assertThat(filter(
                        "Type='Edm.Int32'",
                        new Predicate.Or(
                                List.of(new Comparison(0, Operator.EQUAL, 1L), new Comparison(2, Operator.EQUAL, 1L)))))
                .isEmpty();
        assertThat(filter(
                        "Type='Edm.Int32'",
                        new Predicate.In(
                                2,
                                IntStream.range(0, 1000)
                                        .<Object>mapToObj(Long::valueOf)
                                        .toList())))
                .isEmpty();
    }

    @Test
    void aTimestampIsWidenedToWholeSeconds() {
        assertThat(filter(
                        "Type='Edm.DateTime'",
                        new Comparison(2, Operator.EQUAL, LocalDateTime.parse("2026-01-01T10:00:00.123"))))
                .isEqualTo("(P ge datetime'2026-01-01T10:00:00' and P le datetime'2026-01-01T10:00:01')");
    }

    @Test
    void anAnalyticalSetGetsNoProjection() {
        String plain = Stage.METADATA.formatted("<Property Name='Sum' Type='Edm.Int32'/>", "");
        for (String metadata :
                List.of(plain, plain.replace("Name=\"Item\"", "Name='Item' sap:semantics='aggregate'"))) {
            stage.metadata = metadata;
            try (ScanReader reader =
                    new ScanReader(stage.source("/s/Items").scan(new ScanRequest(List.of(0), Predicate.ALWAYS)))) {
                assertThat(reader.next()).isNull();
            }
        }
        assertThat(stage.visits).map(visit -> visit.option("$select")).containsExactly("Id", "");
    }

    @Test
    void eachRangeHasBracketsOfItsOwn() {
        assertThat(filter(
                        "Type='Edm.Int32'",
                        new Comparison(2, Operator.LESS, 9L),
                        new Comparison(0, Operator.GREATER_OR_EQUAL, 1L),
                        new Comparison(1, Operator.EQUAL, "EUR"),
                        new Comparison(0, Operator.LESS_OR_EQUAL, 2L),
                        new Comparison(2, Operator.GREATER, 3L)))
                .isEqualTo("(P ge 3 and P le 9) and (Id ge 1 and Id le 2) and Cur eq 'EUR'");
    }

    void refuseFiltersOnId(int status, String words) {
        stage.script = visit -> {
            if (visit.option("$filter").contains("Id")) {
                visit.send(status, "application/json", ("{\"error\":{\"message\":\"" + words + "\"}}").getBytes(UTF_8));
            } else {
                visit.json(Stage.page(IntStream.of(1, 2), "\"__count\":\"2\""));
            }
        };
    }

    @ParameterizedTest
    @CsvSource({"400, No", "404, No", "413, No", "414, No", "431, No", "501, No", "500, Filter is not supported"})
    void aRefusedFilterOfOursIsDroppedAndNothingElse(int status, String words) {
        refuseFiltersOnId(status, words);

        assertThat(Stage.ids(stage.source("/s/Items?$filter=true"), new Comparison(0, Operator.EQUAL, 1L)))
                .containsExactly(1L, 2L);
        assertThat(stage.visits.getLast().options())
                .isEqualTo(Map.of("$filter", "true", "$orderby", "Id", "$inlinecount", "allpages"));
        assertThatThrownBy(() -> Stage.ids(stage.source("/s/Items?$filter=Id eq 1")))
                .hasMessageContaining("HTTP " + status);
    }

    @Test
    void aServiceThatFailsIsNotAskedForMore() {
        refuseFiltersOnId(500, "Time limit exceeded");

        assertThatThrownBy(() -> Stage.ids(stage.source("/s/Items"), new Comparison(0, Operator.EQUAL, 1L)))
                .hasMessageContaining("Time limit");
        assertThat(stage.visits).hasSize(1);
    }

    @Test
    void aRequiredFilterIsNeverDropped() {
        refuseFiltersOnId(400, "No");
        Comparison id = new Comparison(0, Operator.EQUAL, 1L);

        assertThat(filter("Type='Edm.Int32' sap:required-in-filter='true'", id, new Comparison(2, Operator.EQUAL, 7L)))
                .isEqualTo("P eq 7");
        stage.metadata = Stage.METADATA.formatted("", "sap:requires-filter='true'");
        assertThatThrownBy(() -> Stage.ids(stage.source("/s/Items"), id)).hasMessageContaining("HTTP 400");
    }

    @Test
    void successFactorsHasRestrictionsInANamespaceOfItsOwn() {
        assertThat(filter(
                        "Type='Edm.Int32' xmlns:sf='http://www.successfactors.com/edm/sap' sf:filterable='false'",
                        new Comparison(2, Operator.EQUAL, 7L)))
                .isEmpty();
    }
}
