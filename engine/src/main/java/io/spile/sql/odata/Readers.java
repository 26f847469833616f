package io.spile.sql.odata;

import io.spile.spi.scan.SourceException;
import io.spile.sql.catalogue.Call;
import java.util.HashMap;
import java.util.Map;

/** Who is reading which subscription in one database. Between processes, DuckDB's lock on the file does the same. */
record Readers(Held held, Object owner) {
    private record Holder(Object owner, int reads) {}

    static final class Held {
        private final Map<String, Holder> byId = new HashMap<>();
    }

    /** A transaction may read one delta after another, so the owner is the transaction where there is one. */
    static Readers of(Call call) {
        return new Readers(
                call.sharedScope().get(Held.class, Held::new),
                call.transaction().orElse(call.runScope()));
    }

    /** Tells whether this is the owner's first read. */
    boolean enter(String id) {
        synchronized (held) {
            Holder holder = held.byId.getOrDefault(id, new Holder(owner, 0));
            if (!holder.owner().equals(owner)) {
                throw taken(id);
            }
            held.byId.put(id, new Holder(owner, holder.reads() + 1));
            return holder.reads() == 0;
        }
    }

    /** For work that even the owner's own uncommitted read would be at odds with. */
    void enterAlone(String id) {
        synchronized (held) {
            if (held.byId.putIfAbsent(id, new Holder(owner, 1)) != null) {
                throw taken(id);
            }
        }
    }

    void leave(String id) {
        synchronized (held) {
            held.byId.computeIfPresent(
                    id, (_, holder) -> holder.reads() == 1 ? null : new Holder(owner, holder.reads() - 1));
        }
    }

    private static SourceException taken(String id) {
        return new SourceException("The subscription " + id
                + " has another reader, whose transaction is still open. Wait until that has ended");
    }
}
