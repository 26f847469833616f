package io.spile.connectors.odp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.connectors.odp.DeltaReader.Start;
import io.spile.connectors.table.ReadOptions;
import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.Generation;
import io.spile.demo.database.Row;
import io.spile.demo.odq.Provider.Deltas;
import io.spile.rfc.Call;
import io.spile.rfc.CommunicationException;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.Structure;
import io.spile.spi.scan.Rows;
import io.spile.testing.FaultProxy;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeltaFaultsTest {
    private static final int TURNS = 90;
    private static final int IDS = 12;
    private static final OdpOptions SMALL_PACKAGES =
            new OdpOptions(List.of(), List.of(), ReadOptions.Values.DEFAULT, 0, 50);

    private static DemoSystem demo;

    private final Random chance = new Random(6);
    private final Set<String> faultsSeen = new TreeSet<>();
    private int stepsToCut = -1;
    private int stepsToKill = Integer.MAX_VALUE;

    private static final class Killed extends RuntimeException {}

    /** A destination in which rows and pointer commit together. */
    private static final class Replica {
        final Map<String, BigDecimal> amounts = new HashMap<>();
        Optional<BigDecimal> pointer = Optional.empty();

        void commit(Deltas deltas, DeltaReader.Request request, List<List<Object>> records) {
            assertThat(request.initial()).isEqualTo(pointer.isEmpty());
            for (List<Object> record : records) {
                String id = (String) record.get(0);
                BigDecimal amount = (BigDecimal) record.get(1);
                if (deltas == Deltas.ADDITIVE) {
                    amounts.merge(id, amount, (old, more) -> old.add(more).signum() == 0 ? null : old.add(more));
                } else {
                    amounts.compute(id, (key, old) -> "D".equals(record.get(2)) ? null : amount);
                }
            }
            pointer = Optional.of(request.pointer());
        }
    }

    @BeforeAll
    static void start() {
        demo = DemoSystem.start(DemoOptions.defaults());
    }

    @AfterAll
    static void stop() {
        demo.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"AFTER_IMAGES", "ADDITIVE"})
    void theReplicaEqualsTheSourceWhateverFails(Deltas deltas) {
        String table = "Z" + deltas;
        OdpSystem odp = Intercepted.system(demo.logon(), this::withFaults);
        Provider provider = odp.describe(addProvider(table, deltas));
        Map<String, BigDecimal> source = amounts(table);
        Replica replica = new Replica();
        for (int turn = 0; turn < TURNS; turn++) {
            change(table, source);
            stepsToCut = chance.nextInt(24);
            stepsToKill = chance.nextInt(28);
            Start start = chance.nextInt(5) == 0 ? Start.RECOVER : Start.NEXT_OR_INITIAL;
            try {
                if (chance.nextInt(10) == 0) {
                    Closure.close(odp, Subscriber.of("P", provider.name()), Owner.ANONYMOUS, replica.pointer);
                }
                replicate(new DeltaReader(odp, provider, "P", SMALL_PACKAGES, start), deltas, replica);
            } catch (Killed expected) {
                // The next turn has to cope.
            }
        }
        stepsToCut = -1;
        stepsToKill = Integer.MAX_VALUE;
        replicate(new DeltaReader(odp, provider, "P", SMALL_PACKAGES, Start.NEXT), deltas, replica);

        assertThat(replica.amounts).isNotEmpty().isEqualTo(amounts(table));
        for (String module : List.of("CURSOR_GET_LIST", "ODP_OPEN", "ODP_FETCH_XML", "ODP_CLOSE")) {
            for (String fault : List.of("cut before", "cut after", "killed before", "killed after")) {
                assertThat(faultsSeen).contains(fault + " RODPS_REPL_" + module);
            }
        }
    }

    @Test
    void aReaderOnAnotherMachineMakesTheFirstFailBeforeItCommits() {
        OdpSystem odp = Intercepted.system(demo.logon(), RfcConnection::call);
        Provider provider = odp.describe(addProvider("ZSHARED", Deltas.AFTER_IMAGES));
        // Another address has another lock, as another machine has.
        try (FaultProxy proxy = FaultProxy.to(demo.port());
                DeltaReader first = reader(odp, provider);
                DeltaReader second =
                        reader(Intercepted.system(proxy.reroute(demo.logon()), RfcConnection::call), provider)) {
            first.open(Owner.ANONYMOUS, Optional.empty());
            assertThat(Rows.of(first.source())).hasSize(1);
            second.open(Owner.ANONYMOUS, Optional.empty());

            assertThatThrownBy(first::checkStillOwned).hasMessageContaining("taken it over");
            assertThat(Rows.of(second.source())).hasSize(1);
            second.checkStillOwned();
        }
    }

    @Test
    void aRequestThatSapWillNotGiveUpIsReadAgain() {
        OdpSystem odp = Intercepted.system(
                demo.logon(),
                (real, call) -> real.call(
                        call.inputs().has("I_SUBSCRIBER_FAILED") ? call.with("I_SUBSCRIBER_FAILED", "") : call));
        Provider provider = odp.describe(addProvider("ZSTUCK", Deltas.AFTER_IMAGES));
        Optional<DeltaReader.Request> left;
        try (DeltaReader first = reader(odp, provider)) {
            left = first.open(Owner.ANONYMOUS, Optional.empty());
            assertThatThrownBy(first::confirm).hasMessageContaining("not read to its end");
        }
        try (DeltaReader next = reader(odp, provider)) {
            assertThat(next.open(Owner.ANONYMOUS, Optional.empty())).isEqualTo(left);
            assertThat(Rows.of(next.source())).hasSize(1);
            next.confirm();
        }
    }

    @Test
    void anEmptyAnswerToARepeatedFetchIsNotTheEnd() {
        AtomicBoolean wasCut = new AtomicBoolean();
        OdpSystem odp = Intercepted.system(demo.logon(), (real, call) -> {
            if (!call.inputs().has("I_REDO")) {
                return real.call(call);
            }
            if (!wasCut.getAndSet(true)) {
                real.close();
                throw new CommunicationException("Cut before the first package", null);
            }
            return real.call(call.inputs().flag("I_REDO") ? call.with("I_PACKAGE", "999999") : call);
        });
        Provider provider = odp.describe(addProvider("ZREDO", Deltas.AFTER_IMAGES));
        OdpOptions oneLane = new OdpOptions(List.of(), List.of(), ReadOptions.Values.DEFAULT, 1, 0);
        assertThat(Rows.of(OdpSource.full(odp, provider, oneLane))).hasSize(1);
    }

    @Test
    void anOldReleaseHasTheSameIdentity() {
        try (DemoSystem old = DemoSystem.start(DemoOptions.defaults().withGeneration(Generation.EARLY))) {
            assertThat(Intercepted.system(old.logon(), RfcConnection::call).identity())
                    .isEqualTo("DEM client 001");
        }
    }

    private void replicate(DeltaReader reader, Deltas deltas, Replica replica) {
        try (reader) {
            Optional<DeltaReader.Request> request = reader.open(Owner.ANONYMOUS, replica.pointer);
            List<List<Object>> records = Rows.of(reader.source());
            reader.checkStillOwned();
            request.ifPresent(open -> replica.commit(deltas, open, records));
            reader.confirm();
        }
    }

    private synchronized Structure withFaults(RfcConnection real, Call call) {
        step(real, "before " + call.function().name());
        Structure reply = real.call(call);
        step(real, "after " + call.function().name());
        return reply;
    }

    private void step(RfcConnection real, String moment) {
        if (stepsToKill-- <= 0) {
            faultsSeen.add("killed " + moment);
            throw new Killed();
        }
        if (stepsToCut-- == 0) {
            faultsSeen.add("cut " + moment);
            real.close();
            throw new CommunicationException("Cut " + moment, null);
        }
    }

    private void change(String table, Map<String, BigDecimal> source) {
        for (int changes = chance.nextInt(3); changes > 0; changes--) {
            String id = "K" + chance.nextInt(IDS);
            BigDecimal amount = BigDecimal.valueOf(1 + chance.nextInt(99_999), 2);
            if (source.put(id, amount) == null) {
                demo.insert(table, Row.of(id, amount));
            } else if (chance.nextBoolean()) {
                demo.update(table, Row.of(id, amount));
            } else {
                demo.delete(table, Row.of(id));
                source.remove(id);
            }
        }
    }

    private static DeltaReader reader(OdpSystem odp, Provider provider) {
        return new DeltaReader(odp, provider, "P", OdpOptions.DEFAULT, Start.NEXT_OR_INITIAL);
    }

    private static Map<String, BigDecimal> amounts(String table) {
        return demo.rows(table).stream()
                .collect(Collectors.toMap(row -> row.text(0), row -> new BigDecimal(row.text(1))));
    }

    private static ProviderName addProvider(String table, Deltas deltas) {
        demo.addTable("""
                {"name": "%s", "rows": [["K0", "1.00"]],
                 "fields": [{"name": "ID", "type": "CHAR", "length": 4, "key": true},
                            {"name": "NET", "type": "DEC", "length": 13, "decimals": 2}]}""".formatted(table));
        demo.queues().add(new io.spile.demo.odq.Provider("BW", table + "$F", "", table, deltas));
        return new ProviderName("BW", table + "$F");
    }
}
