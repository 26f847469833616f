package io.spile.rfc.value;

import static io.spile.rfc.support.Bytes.frames;
import static io.spile.rfc.support.Bytes.latin;
import static io.spile.rfc.support.Bytes.success;
import static io.spile.rfc.support.Bytes.xml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.rfc.Call;
import io.spile.rfc.RowSink;
import io.spile.rfc.ScalarType;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import io.spile.rfc.support.Functions;
import io.spile.rfc.support.Script;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlTest {
    private static final TableType STRINGS = new TableType("STRINGS", ScalarType.STRING);

    @Test
    void piecesAreJoinedBeforeTheNameTheTextOrTheBase64IsRead() {
        byte[] bytes = new byte[200];
        new Random(1).nextBytes(bytes);
        String text = "<EXPORT_TAB><item><STR>Grüße €😀</STR><XSTR>"
                + Base64.getMimeEncoder(76, latin("\n")).encodeToString(bytes) + "</XSTR></item></EXPORT_TAB>";
        for (int piece : new int[] {1, 2, 12, 1000}) {
            assertThat(Script.answer(
                                    Call.of(Functions.DEEP_TABLE).only("EXPORT_TAB"), frames(success(xml(text, piece))))
                            .table("EXPORT_TAB"))
                    .containsExactly(Functions.COMPLEX.valueOf(0, "", "Grüße €😀", bytes));
        }
    }

    @Test
    void everyFormOfReferenceIsRead() throws IOException {
        assertThat(Xml.lines(
                        latin("<T><item>&amp;&lt;&gt;&quot;&apos;&#x41;&#0066;&#1;&#128512;&#38;#38;</item></T>"),
                        STRINGS))
                .containsExactly("&<>\"'AB\u0001😀&#38;");
    }

    @Test
    void emptyRowsInAnyFormStayRows() throws IOException {
        assertThat(Xml.lines(
                        latin("<T><item/><item></item><item><LINE/></item><item><LINE> </LINE></item></T>"),
                        Functions.LINES))
                .containsExactly("", "", "", " ");
        assertThat(Xml.lines(latin("<T/>"), Functions.LINES)).isEmpty();
    }

    @Test
    void componentsOfANewerReleaseArePassedOver() throws IOException {
        assertThat(Xml.read("<S><NEW><A>1</A><B/></NEW><I>5</I></S>", Functions.COMPLEX))
                .isEqualTo(Functions.COMPLEX.valueOf(5, "", "", new byte[0]));
    }

    @Test
    void oddNamesAreEscaped() {
        assertThat(XmlNames.escape("/A/B$")).isEqualTo("_-A_-B_--24");
        assertThat(XmlNames.unescape("_--31A_-B_--24")).isEqualTo("1A/B$");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<S><I>1</C></S>",
                "<S><I>x</I></S>",
                "<S><I>1e999999999</I></S>",
                "<S><I>1</I>",
                "<S></S><S></S>",
                "<S>text</S>",
                "<S><STR>&nbsp;</STR></S>",
                "<S><STR>&#55357;a</STR></S>",
                "<S><STR>a&b</STR></S>",
                "<S><XSTR>*</XSTR></S>",
                "<S><STR><B></B></STR></S>",
                "BXML?"
            })
    void brokenXmlIsRefused(String text) {
        assertThatThrownBy(() -> Xml.read(text, Functions.COMPLEX)).isInstanceOf(MalformedException.class);
    }

    @Test
    void textIsNeverReplacedByOtherCharacters() {
        assertThatThrownBy(() -> Xml.reader(latin("<T><item>ü</item></T>")).read(STRINGS))
                .hasMessageContaining("UTF-8");
        assertThatThrownBy(
                        () -> Xml.write("S", Functions.LINE, Functions.LINE.valueOf("\ud83d"), XmlWriter.Style.CLIENT))
                .hasMessageContaining("surrogate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<C>abc</C>", "<N>123</N>"})
    void textThatOutgrowsItsFieldIsNotCutToFitAnImage(String field) {
        TableType flat = TableType.of(
                StructureType.builder("ROW").chars("C", 2).numc("N", 2).build());
        RowSink sink = (images, offset, width, count) -> {};
        assertThatThrownBy(() -> Xml.reader(latin("<T><item>" + field + "</item></T>")).stream(flat, sink))
                .isInstanceOf(MalformedException.class)
                .hasMessageContainingAll("3 characters", "describe the function again");
    }

    @Test
    void oneEndlessTextIsRefusedEvenWhenStreamed() {
        assertThatThrownBy(() -> Xml.lines(latin("<T><item>" + "x".repeat(1 << 24)), STRINGS))
                .hasMessageContaining("memory");
    }

    @Test
    void halfAnEmojiMayEndAText() throws Exception {
        assertThat(Xml.reader(latin("<T><item>a&#55357;</item></T>")).read(STRINGS))
                .isEqualTo(List.of("a\ud83d"));
    }
}
