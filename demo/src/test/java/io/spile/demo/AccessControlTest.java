package io.spile.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.spile.demo.users.User;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AccessControlTest {
    @RegisterExtension
    static final Systems SYSTEMS = new Systems();

    @ParameterizedTest
    @EnumSource
    void aCdsEntityHidesRowsWithoutAWordAndItsTableDoesNot(Generation generation) {
        DemoSystem system = SYSTEMS.system(generation);
        List<String> all =
                SYSTEMS.client(generation).read("/DMO/I_FLIGHT", "AIRLINEID").lines();
        try (Client clerk = new Client(system, User.ONE_AIRLINE);
                Client technician = new Client(system, User.NO_ROLE)) {
            assertThat(clerk.read("/DMO/I_FLIGHT", "AIRLINEID").lines())
                    .hasSizeBetween(1, all.size() - 1)
                    .isEqualTo(all.stream().filter("LH"::equals).toList());
            assertThat(technician.read("/DMO/I_FLIGHT", "AIRLINEID").lines()).isEmpty();
            assertThat(technician.read("/DMO/FLIGHT", "CARRIER_ID").lines()).hasSameSizeAs(all);
        }
    }
}
