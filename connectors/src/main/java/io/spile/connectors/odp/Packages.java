package io.spile.connectors.odp;

import io.spile.connectors.odp.xml.DataPackage;
import io.spile.connectors.odp.xml.Layout;
import io.spile.connectors.odp.xml.PackageReader;
import io.spile.connectors.rfc.ReadConnections;
import io.spile.rfc.Structure;
import io.spile.spi.scan.Batch;
import io.spile.spi.scan.BatchReader;
import io.spile.spi.scan.Prefetcher;
import io.spile.spi.scan.SourceException;
import io.spile.spi.scan.Split;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Reads the packages of one lane of a request. The next is fetched while one is decoded. */
final class Packages implements BatchReader {
    private static final String DEFLATED = "ODQ_G";
    static final List<Map<String, String>> FORMATS = List.of(Map.of("XML_FORMAT", DEFLATED));

    /**
     * Every {@code stride}th package of a request. Nobody knows beforehand how many there are, so each lane goes on
     * until SAP tells it of the end.
     *
     * @param repeated whether an earlier reader may have fetched some of them
     */
    record Lane(BigDecimal pointer, int first, int stride, boolean repeated) implements Split {
        Lane(BigDecimal pointer, int first, int stride) {
            this(pointer, first, stride, false);
        }

        @Override
        public Split again() {
            return new Lane(pointer, first, stride, true);
        }
    }

    private final OdpSystem odp;
    private final ReadConnections connections;
    private final Lane lane;
    private final Layout layout;
    private final Runnable atEnd;
    private final Prefetcher<DataPackage> ahead = new Prefetcher<>(this::fetchNext);
    private @Nullable PackageReader current;
    private long number;
    private boolean lastFetched;

    /** @param atEnd runs when the last row has been taken */
    Packages(OdpSystem odp, ReadConnections connections, Lane lane, Layout layout, Runnable atEnd) {
        this.odp = odp;
        this.connections = connections;
        this.lane = lane;
        this.layout = layout;
        this.atEnd = atEnd;
        this.number = lane.first();
    }

    /** The data in a reply, if it has any. */
    static @Nullable DataPackage of(Structure reply) {
        byte[] xml = reply.bytes("E_XML");
        return xml.length == 0
                ? null
                : new DataPackage(xml, reply.text("E_XML_FORMAT_USED").equals(DEFLATED));
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            if (current == null) {
                DataPackage data = ahead.next();
                if (data == null) {
                    atEnd.run();
                    return null;
                }
                ahead.fetchAhead();
                current = new PackageReader(data, layout);
            }
            Batch batch = current.next();
            if (batch != null) {
                return batch;
            }
            closeCurrent();
        }
    }

    @Override
    public void close() {
        ahead.close();
        closeCurrent();
    }

    private void closeCurrent() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    private @Nullable DataPackage fetchNext() {
        while (!lastFetched) {
            String name = String.format(Locale.ROOT, "%06d", number);
            Structure reply = fetch(name);
            number += lane.stride();
            lastFetched = reply.flag("E_NO_MORE_DATA");
            DataPackage data = of(reply);
            if (data != null) {
                return data;
            }
        }
        return null;
    }

    private Structure fetch(String name) {
        // After a broken connection, too, SAP may count the package as read.
        AtomicBoolean asked = new AtomicBoolean(lane.repeated());
        return odp.with(
                connections,
                layout.subject(),
                caller -> asked.getAndSet(true) ? askAgain(caller, name) : ask(caller, name, false));
    }

    /** What SAP does when it is asked to repeat a package that nobody has read is not on record, so only data counts. */
    private Structure askAgain(Caller caller, String name) {
        Structure repeated;
        try {
            repeated = ask(caller, name, true);
        } catch (OdpRefusal refusal) {
            Structure reply = ask(caller, name, false);
            if (of(reply) == null) {
                throw refusal;
            }
            return reply;
        }
        return of(repeated) == null ? ask(caller, name, false) : repeated;
    }

    private Structure ask(Caller caller, String name, boolean redo) {
        Structure reply = caller.call(
                OdpModule.ODP_FETCH_XML,
                Map.of(
                        "I_POINTER",
                        lane.pointer(),
                        "I_PACKAGE",
                        name,
                        "I_REDO",
                        redo ? "X" : "",
                        "IT_SUPPORTED_XML_FORMATS",
                        FORMATS));
        if (!reply.flag("E_NO_MORE_DATA") && !reply.text("E_PACKAGE").equals(name)) {
            throw new SourceException("Cannot read %s: SAP sent package '%s' when it was asked for %s"
                    .formatted(layout.subject(), reply.text("E_PACKAGE"), name));
        }
        return reply;
    }
}
