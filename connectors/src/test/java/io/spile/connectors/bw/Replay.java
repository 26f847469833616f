package io.spile.connectors.bw;

import io.spile.rfc.AbapType;
import io.spile.rfc.Call;
import io.spile.rfc.Destination;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.Parameter;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.RowSink;
import io.spile.rfc.Structure;
import io.spile.rfc.StructureSink;
import io.spile.rfc.SystemAttributes;
import io.spile.rfc.TableType;
import io.spile.rfc.Timeouts;
import io.spile.rfc.value.Images;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A system that answers each module from its recording, and keeps what it was sent. */
final class Replay implements RfcConnection {
    final List<Call> calls = new ArrayList<>();
    private final Map<String, Recording> recordings = new HashMap<>();

    Replay(Recording... all) {
        Arrays.stream(all).forEach(each -> recordings.put(each.module(), each));
    }

    RfcSystem system() {
        Map<String, String> logon =
                Map.of("ashost", "recorded", "sysnr", "00", "client", "001", "user", "U", "passwd", "p");
        return new RfcSystem(Destination.of(logon), (_, _) -> this, Timeouts.DEFAULT);
    }

    Structure lastSentTo(String module) {
        return calls.stream()
                .filter(call -> call.function().name().equals(module))
                .toList()
                .getLast()
                .inputs();
    }

    @Override
    public FunctionDescription describe(String function) {
        return recordings.get(function).function();
    }

    @Override
    public Structure call(Call call) {
        calls.add(call);
        Structure recorded = recordings.get(call.function().name()).all();
        Map<String, Object> reply = new HashMap<>();
        for (Parameter output : call.outputs()) {
            switch (call.sink(output.name()).orElse(null)) {
                case RowSink sink -> {
                    AbapType row = ((TableType) output.type()).row();
                    recorded.list(output.name())
                            .forEach(each -> sink.accept(Images.encode(row, each), 0, row.byteLength(), 1));
                }
                case StructureSink sink -> recorded.table(output.name()).forEach(sink::accept);
                case null, default -> reply.put(output.name(), recorded.get(output.name()));
            }
        }
        return Structure.of(reply);
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public SystemAttributes attributes() {
        return new SystemAttributes("", "recorded", "752", "", "001", "U", "E");
    }

    @Override
    public void close() {}
}
