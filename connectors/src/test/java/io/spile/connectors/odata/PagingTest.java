package io.spile.connectors.odata;

import static io.spile.connectors.odata.Stage.page;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.spi.scan.Rows;
import io.spile.spi.scan.SourceException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Services that page badly. Each read gives all rows or fails. */
class PagingTest {
    static final List<Object> TEN = range(0, 10).<Object>mapToObj(Long::valueOf).toList();

    @AutoClose
    final Stage stage = new Stage();

    PagingTest() throws IOException {}

    List<Object> read() {
        return stage.ids(Map.of());
    }

    List<Object> read(Long top, Long skip, Long pageSize) {
        return Stage.ids(new ODataSource(
                stage.resource("/s/Items"),
                new ODataOptions(
                        Optional.ofNullable(top),
                        Optional.ofNullable(skip),
                        Optional.empty(),
                        Optional.ofNullable(pageSize),
                        true,
                        Typing.DEFAULT)));
    }

    static IntStream window(Stage.Visit visit, int cap) {
        return range(0, 10).skip(visit.number("$skip", 0)).limit(Math.min(cap, visit.number("$top", cap)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\"__count\":\"10\"", "\"__count\":\"0\""})
    void aCapWithoutALinkIsReadPast(String count) {
        stage.script = visit -> visit.json(page(window(visit, 4), count));
        assertThat(read()).isEqualTo(TEN);
        assertThat(stage.visits).allMatch(visit -> visit.option("$orderby").equals("Id"));
    }

    @Test
    void aCapThatCannotBeReadPastIsAnError() {
        stage.script = visit -> visit.json(page(range(0, 4), "\"__count\":\"10\""));
        assertThatThrownBy(this::read).hasMessageContaining("ignores $skip");
        stage.script = visit -> visit.json(page(window(visit, 1), "\"__count\":\"10\""));
        assertThatThrownBy(this::read).hasMessageContaining("counts 10 rows, but ended after 1");
        stage.metadata = Stage.METADATA.formatted("", "sap:pageable=\"false\"");
        assertThatThrownBy(this::read).hasMessageContaining("counts 10 rows, but ended after 1");
    }

    @Test
    void aServiceThatIgnoresEveryOptionIsReadOnce() {
        stage.script = visit -> visit.json(page(range(0, 10), ""));
        assertThat(read()).isEqualTo(TEN);
        assertThat(read(3L, null, null)).isEqualTo(TEN.subList(0, 3));
        assertThat(read(null, null, 4L)).isEqualTo(TEN);
        assertThatThrownBy(() -> read(3L, 2L, null)).hasMessageContaining("ignores $skip");
    }

    @Test
    void aServiceThatRefusesToSkipIsTakenAtItsWord() {
        stage.script = visit -> {
            if (visit.option("$skip").isEmpty()) {
                visit.json(page(range(0, 10), ""));
            } else {
                visit.status(400);
            }
        };
        assertThat(read()).isEqualTo(TEN);
    }

    @Test
    void aServiceThatRefusesOurAdditionsIsAskedWithout() {
        stage.script = visit -> {
            if (visit.options().isEmpty()) {
                visit.json(page(range(0, 10), ""));
            } else {
                visit.status(501);
            }
        };
        assertThat(read()).isEqualTo(TEN);
    }

    @Test
    void aPageSizeCutsTheReadIntoRequests() {
        stage.script = visit -> visit.json(page(window(visit, 99), "\"__count\":\"10\""));
        assertThat(read(null, null, 4L)).isEqualTo(TEN);
        assertThat(stage.visits)
                .hasSizeBetween(3, 4)
                .allMatch(visit -> visit.option("$top").equals("4"));
        assertThat(read(6L, 3L, 1L)).isEqualTo(TEN.subList(3, 9));
        assertThat(read(null, 12L, null)).isEmpty();
    }

    @Test
    void rowsThatShiftBetweenRequestsAreNoticed() {
        stage.script = visit -> visit.json(page(window(visit, 4).map(id -> stage.visits.size() > 1 ? id + 1 : id), ""));
        assertThatThrownBy(this::read).hasMessageContaining("added or deleted meanwhile");
    }

    @Test
    void linksAreFollowedUnchangedPastEmptyPagesAndInternalHosts() {
        stage.script = visit -> visit.json(
                switch (visit.option("$skiptoken")) {
                    case "" -> page(range(0, 5), "\"__count\":\"10\",\"__next\":\"Items?$skiptoken=a%2Bb\"");
                    case "a+b" -> page(range(0, 0), "\"__next\":\"http://127.0.0.1:1/inner/Items?$skiptoken=c\"");
                    default -> page(range(5, 10), "\"__next\":null");
                });
        assertThat(read()).isEqualTo(TEN);
        assertThat(stage.visits).hasSize(3);
    }

    void twoPages(IntStream first, IntStream second, int count) {
        String linking = page(first, "\"__count\":\"" + count + "\",\"__next\":\"Items?$skiptoken=1\"");
        String last = page(second, "");
        stage.script = visit -> visit.json(visit.option("$skiptoken").isEmpty() ? linking : last);
    }

    @Test
    void pagesInNoStableOrderAreNoticedThoughTheCountAgrees() {
        twoPages(IntStream.of(4, 1, 2), IntStream.of(5, 1, 0), 6);
        assertThatThrownBy(this::read).hasMessageContaining("same key on two pages");
    }

    @Test
    void anInsertionThatShiftsALatePageIsNoticed() {
        twoPages(range(0, 25_000), range(24_999, 25_005), 25_005);
        assertThatThrownBy(this::read).hasMessageContaining("same key on two pages");
    }

    @Test
    void aKeyThatIsNotUniqueIsNoFaultOfThePaging() {
        twoPages(IntStream.of(0, 1, 2), IntStream.of(2, 3, 3), 6);
        assertThat(read()).containsExactly(0L, 1L, 2L, 2L, 3L, 3L);
    }

    @Test
    void circlesEnd() {
        stage.script =
                visit -> visit.json(page(IntStream.of(stage.visits.size()), "\"__next\":\"Items?$skiptoken=1\""));
        assertThatThrownBy(this::read).hasMessageContaining("circle");
        stage.script =
                visit -> visit.json(page(range(0, 4), "\"__next\":\"Items?$skiptoken=" + stage.visits.size() + "\""));
        assertThatThrownBy(this::read).hasMessageContaining("circle");
    }

    @Test
    void aPageThatEndsAtAnyByteIsAnError() throws IOException {
        byte[] plain = page(range(0, 3), "\"__count\":\"3\"").getBytes(UTF_8);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(zipped)) {
            gzip.write(plain);
        }
        ODataSource source = stage.source("/s/Items");
        for (byte[] body : List.of(plain, zipped.toByteArray())) {
            String encoding = Arrays.equals(body, plain) ? "identity" : "gzip";
            for (int length = 0; length <= body.length; length++) {
                byte[] sent = Arrays.copyOf(body, length);
                stage.script = visit -> visit.with("Content-Encoding", encoding).send(200, "application/json", sent);
                if (length == body.length) {
                    assertThat(Rows.of(source)).hasSize(3);
                } else {
                    assertThatThrownBy(() -> Rows.of(source))
                            .hasMessageContaining("incomplete or malformed")
                            .hasMessageNotContaining("REDACTED");
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{\"d\":{}}",
                "{\"d\":{\"results\":null}}",
                "{\"value\":[],\"error\":{}}",
                "{\"value\":[]}{\"error\":{}}",
                "{\"value\":[null]}",
                "{\"value\":[1]}"
            })
    void whatIsNoPageIsNotAnEmptyOne(String body) {
        stage.script = visit -> visit.json(body);
        assertThatThrownBy(this::read).isInstanceOf(SourceException.class);
    }

    /** A page of 12,000 rows, whose link keeps the options and counts the rows that have been sent. */
    static String linkedPage(Stage.Visit visit, int skip, int size) {
        int sent = visit.number("$skiptoken", 0);
        int end = Math.min(12_000, skip + sent + size);
        String link = "Items?$skip=" + skip + "&$top=" + visit.option("$top") + "&$skiptoken=" + (sent + size);
        return page(range(skip + sent, end), end == 12_000 ? "" : "\"__next\":\"" + link + "\"");
    }

    @Test
    void aRapServiceIsAskedForLongPages() {
        stage.script = visit -> visit.json(
                linkedPage(visit, visit.number("$skip", 0), visit.option("$top").isEmpty() ? 100 : 5000));

        assertThat(read()).isEqualTo(range(0, 12_000).mapToObj(Long::valueOf).toList());
        assertThat(stage.visits).hasSize(4);
    }

    @Test
    void aRapServiceThatSendsNoLinkIsAskedForLongPagesToo() {
        stage.script = visit -> {
            int skip = visit.number("$skip", 0);
            int end = Math.min(12_000, skip + (visit.option("$top").isEmpty() ? 100 : 5000));
            visit.json(page(range(skip, end), "\"__count\":\"12000\""));
        };

        assertThat(read()).isEqualTo(range(0, 12_000).mapToObj(Long::valueOf).toList());
        assertThat(stage.visits).hasSize(4);
    }

    @Test
    void aServiceThatSendsNoLinkAndRefusesTopIsAskedForItOnce() {
        stage.script = visit -> {
            int skip = visit.number("$skip", 0);
            if (visit.option("$top").isEmpty()) {
                visit.json(page(range(skip, Math.min(350, skip + 100)), "\"__count\":\"350\""));
            } else {
                visit.status(400);
            }
        };

        assertThat(read()).isEqualTo(range(0, 350).mapToObj(Long::valueOf).toList());
        assertThat(stage.visits).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 400, 500})
    void aServiceWithShortPagesThatCannotSkipIsFollowedByItsLinks(int status) {
        stage.script = visit -> {
            if (status != 200 && !visit.option("$top").isEmpty()) {
                visit.status(status);
            } else {
                visit.json(linkedPage(visit, 0, visit.option("$skiptoken").isEmpty() ? 100 : 6000));
            }
        };

        assertThat(read()).isEqualTo(range(0, 12_000).mapToObj(Long::valueOf).toList());
    }

    @Test
    void successFactorsIsAskedForASnapshotWhereItTakesOne() {
        stage.metadata = stage.metadata.replace("\"S\"", "\"SFOData\"").replace("S.Item", "SFOData.Item");
        stage.script = visit -> visit.json(page(window(visit, 99), "\"__count\":\"10\""));
        read();
        read(3L, null, null);
        Stage.ids(stage.source("/s/Items?paging=cursor"));
        assertThat(stage.visits).map(visit -> visit.option("paging")).containsExactly("snapshot", "", "cursor");

        Stage.Script plain = stage.script;
        stage.script = visit -> {
            if (visit.option("paging").isEmpty()) {
                plain.answer(visit);
            } else {
                visit.status(400);
            }
        };
        assertThat(read()).isEqualTo(TEN);
    }
}
