package io.spile.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplacedTableTest {
    @Test
    void aTableThatS4hanaHasReplacedIsNotServedAsIfItWereCurrent() throws Exception {
        try (Service service = Service.onStandIn(Map.of())) {
            service.get("/get_rows/SAPHANADB/MSEG").isError(400, "NSDM_V_MSEG");
            assertThat(service.get("/get_rows/SAPHANADB/NSDM_V_MSEG").column("MBLNR"))
                    .hasSize(5);
        }
    }
}
