package io.spile.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LedgerTest {
    @RegisterExtension
    static final Systems SYSTEMS = new Systems();

    @Test
    void aMillionKeysAscendThroughSixRanges() {
        List<String> keys = Stream.of("BELNR < '45'", "BELNR >= '45'")
                .flatMap(half ->
                        SYSTEMS.current().read("ZLEDGER", "BELNR", "DOCLN").where(half).sorted().lines().stream())
                .toList();
        assertThat(keys.size()).isEqualTo(1_000_000);
        assertThat(IntStream.range(1, keys.size()).filter(i -> keys.get(i - 1).compareTo(keys.get(i)) >= 0))
                .isEmpty();
        assertThat(keys.stream().map(key -> key.substring(0, 2)).distinct())
                .containsExactly("01", "18", "49", "51", "90", "A0");
        assertThat(keys.getLast()).matches("A0.*[A-Z].*000004");
    }

    @Test
    void documentsBalanceAndTheirNumbersHaveGaps() {
        Map<String, BigDecimal> balances = new TreeMap<>();
        SYSTEMS.current()
                .read("ZLEDGER", "BELNR", "HSL")
                .where("BELNR BETWEEN '1800000001' AND '1800000016'")
                .stringLines()
                .forEach(line -> {
                    String amount = line.substring(11).strip();
                    BigDecimal size = new BigDecimal(amount.replace("-", ""));
                    balances.merge(line.substring(0, 10), amount.contains("-") ? size.negate() : size, BigDecimal::add);
                });
        assertThat(balances).hasSize(14).doesNotContainKeys("1800000008", "1800000016");
        assertThat(balances.values()).allMatch(balance -> balance.signum() == 0);
    }
}
