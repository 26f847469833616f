package io.spile.connectors.odata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.spi.scan.Column;
import io.spile.spi.scan.ColumnType;
import io.spile.spi.scan.Predicate;
import io.spile.spi.scan.Rows;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What counts as an entity, and which columns it gets. */
class EntitiesTest {
    @AutoClose
    final Stage stage = new Stage();

    EntitiesTest() throws IOException {
        declare("<Property Name='Name' Type='Edm.String'/><NavigationProperty Name='Parent' Type='S.Item'/>");
    }

    void declare(String properties) {
        stage.metadata = Stage.METADATA.formatted(properties, "");
    }

    String rows(String address, String body) {
        stage.script = visit -> visit.json(body.replace('\'', '"'));
        return Rows.of(stage.source("/s/" + address)).toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'__metadata':{},'Id':1,'Name':'A'}", "{'results':{'__metadata':{},'Id':1,'Name':'A'}}"})
    void oneEntityMayBeWrapped(String entity) {
        assertThat(rows("Items(1)", "{'d':" + entity + "}")).isEqualTo("[[1, A]]");
        assertThat(rows("Items(2)?$expand=Parent", "{'d':{'Id':2,'Parent':" + entity + "}}"))
                .isEqualTo("[[2, null, [1, A]]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Items(1)                | {'d':{'status':'closed'}}
            Items(1)                | {'d':{'results':{}}}
            Items(1)?$select=Name   | {'d':{'Name':'A'}}
            Items                   | {'d':{'results':[{'Id':1},{'Name':'A'}]}}
            Items(1)?$expand=Parent | {'d':{'Id':1,'Parent':{'results':[{'Id':2}]}}}
            """)
    void anObjectWithoutItsKeyIsAnError(String address, String body) {
        assertThatThrownBy(() -> rows(address, body)).hasMessageContaining("lacks its key (Id)");
    }

    @Test
    void soIsAnErrorDocumentOfV4AndAnEntryOfAtom() {
        stage.metadata = stage.metadata.replace("Version=\"1.0\"", "Version=\"4.0\"");
        assertThatThrownBy(() -> rows("Items(1)", "{'error':{'code':'X'}}")).hasMessageContaining("lacks its key");

        stage.script = visit -> visit.send(200, "application/atom+xml", "<feed><entry/></feed>".getBytes(UTF_8));
        assertThatThrownBy(() -> Rows.of(stage.source("/s/Items"))).hasMessageContaining("lacks its key");
    }

    @Test
    void aKeyThatWasNotAskedForNeedNotCome() {
        stage.metadata = stage.metadata.replace("Name=\"Item\"", "Name='Item' sap:semantics='aggregate'");

        assertThat(rows("Items?$select=Name", "{'d':[{'Name':'A'}]}")).isEqualTo("[[A]]");
    }

    @Test
    void aNavigationToNothingHasNoRow() {
        assertThat(rows("Items(1)/Parent", "{'d':null}")).isEqualTo("[]");
    }

    @Test
    void namesThatDifferOnlyInCaseAreNumbered() {
        declare("<Property Name='ID' Type='Edm.Int32'/><Property Name='id_1' Type='Edm.Int32'/>"
                + "<NavigationProperty Name='Parent' Type='S.Item'/>");
        stage.metadata = stage.metadata.replace("<PropertyRef Name=\"Id\"/>", "<PropertyRef Name='ID'/>");
        stage.script = visit -> visit.json("{\"d\":[{\"id_1\":3,\"ID\":2,\"Id\":1}]}");
        ODataSource source = stage.source("/s/Items?$expand=Parent");

        assertThat(source.columns()).map(Column::name).containsExactly("Id", "ID_2", "id_1", "Parent");
        assertThat(source.columns().getLast().type())
                .isEqualTo(new ColumnType.Struct(source.columns().subList(0, 3)));
        assertThat(source.key()).containsExactly("ID_2");
        assertThat(Rows.of(source, new Predicate.Comparison(1, Predicate.Operator.EQUAL, 2L)))
                .hasToString("[[1, 2, 3, null]]");
        assertThat(stage.visits.getFirst().options())
                .containsEntry("$filter", "ID eq 2")
                .containsEntry("$orderby", "ID");
    }

    @ParameterizedTest
    @CsvSource({
        "Precision='50' Scale='20', 20",
        "Precision='0' Scale='2', 2",
        "Precision='3' Scale='5', 5",
        "Precision='50', 14"
    })
    void aDeclaredScaleIsKeptWhateverThePrecision(String facets, int scale) {
        declare("<Property Name='P' Type='Edm.Decimal' " + facets + "/>");

        assertThat(stage.source("/s/Items").columns().getLast().type()).isEqualTo(new ColumnType.Decimal(38, scale));
    }

    @Test
    void exactTextGivesTheSeventhDecimalAndStillFilters() {
        declare("<Property Name='At' Type='Edm.DateTimeOffset' Precision='7'/>");
        stage.script = visit -> visit.json("{\"d\":[{\"Id\":1,\"At\":\"2025-05-06T07:08:09.1234567Z\"}]}");
        ODataSource exact =
                new ODataSource(stage.resource("/s/Items"), ODataOptions.DEFAULT.withTyping(new Typing(true, true)));

        assertThat(Rows.of(exact, new Predicate.Comparison(1, Predicate.Operator.GREATER, "2025-05-06 07:08:09.12")))
                .containsExactly(List.of(1L, "2025-05-06 07:08:09.1234567"));
        assertThat(stage.visits.getFirst().option("$filter")).isEqualTo("At ge datetimeoffset'2025-05-06T07:08:09Z'");
        assertThat(Rows.of(stage.source("/s/Items"))).hasToString("[[1, 2025-05-06T07:08:09.123456]]");
    }

    @Test
    void theSeventhDecimalOfV2IsAskedForInAtom() {
        stage.metadata = Stage.METADATA.formatted("<Property Name='At' Type='Edm.DateTime' Precision='7'/>", "");
        String atom = "<feed><count>1</count><entry><content><properties><Id>1</Id>"
                + "<At>1970-01-01T00:00:01.1234567</At></properties></content></entry></feed>";
        stage.script = visit -> {
            if (visit.header("Accept").startsWith("application/atom+xml")) {
                visit.send(200, "application/atom+xml", atom.getBytes(UTF_8));
            } else {
                visit.json("{\"d\":{\"__count\":\"1\",\"results\":[{\"Id\":1,\"At\":\"/Date(1123)/\"}]}}");
            }
        };
        ODataOptions exact = ODataOptions.DEFAULT.withTyping(new Typing(true, true));

        assertThat(Rows.of(new ODataSource(stage.resource("/s/Items"), exact)))
                .containsExactly(List.of(1L, "1970-01-01 00:00:01.1234567"));
        assertThat(Rows.of(stage.source("/s/Items")))
                .containsExactly(List.of(1L, LocalDateTime.parse("1970-01-01T00:00:01.123")));
    }
}
