package io.spile.connectors.bw.directory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class CompositeModelTest {
    @Test
    void fieldsAreFollowedThroughStackedNodesAndConstantsLeftOut() {
        String xml = """
                <view>
                  <viewNode name="U1">
                    <input><entity>/ABC/ONE.composite#//</entity><mapping targetName="U" sourceName="A"/></input>
                    <input><entity>TWO.composite#//</entity><mapping targetName="U" sourceName="B"/><mapping targetName="V" value="1"/></input>
                  </viewNode>
                  <viewNode name="J1"><input><viewNode>#///U1</viewNode><mapping targetName="T" sourceName="U"/></input></viewNode>
                </view>""";

        assertThat(CompositeModel.mappings("CP", xml))
                .containsExactly(
                        new CompositeModel.Mapping("/ABC/ONE", "A", "T"), new CompositeModel.Mapping("TWO", "B", "T"));
    }

    @Test
    void aModelThatFeedsItselfOrDeclaresEntitiesIsAnError() {
        String loop = "<v><viewNode name='A'><input><viewNode>#///B</viewNode></input></viewNode>"
                + "<viewNode name='B'><input><viewNode>#///B</viewNode></input></viewNode></v>";

        assertThatThrownBy(() -> CompositeModel.mappings("CP", loop)).hasMessageContainingAll("CP", "feeds itself");
        assertThatThrownBy(() -> CompositeModel.mappings("CP", "<!DOCTYPE v [<!ENTITY a 'b'>]><v>&a;</v>"))
                .hasMessageContaining("DOCTYPE");
    }
}
