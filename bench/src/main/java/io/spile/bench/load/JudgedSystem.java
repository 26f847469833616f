package io.spile.bench.load;

import io.spile.bench.harness.DemoProcess;
import io.spile.connectors.table.TableSource;
import io.spile.demo.DemoOptions;
import io.spile.demo.DemoSystem;
import io.spile.demo.Generation;
import io.spile.demo.data.DemoTables;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.reader.TableCall;
import io.spile.testing.judge.LoadJudge;
import io.spile.testing.judge.Select;
import io.spile.testing.judge.Table;
import io.spile.testing.judge.Verdict;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A demo system in this process, whose calls are kept for the judge. */
final class JudgedSystem implements AutoCloseable {
    private final int sysnr = DemoProcess.freeSysnr();
    private final DemoSystem demo;
    private final LoadJudge judge;
    private final Queue<TableCall> calls = new ConcurrentLinkedQueue<>();
    private final AtomicInteger counts = new AtomicInteger();

    JudgedSystem(Generation generation, LoadJudge judge) {
        this.demo = DemoSystem.start(DemoOptions.defaults().withSysnr(sysnr).withGeneration(generation));
        this.judge = judge;
        demo.beforeTableRead(calls::add);
        demo.observeCalls(module -> {
            if (module.equals(TableSource.COUNT_MODULE)) {
                counts.incrementAndGet();
            }
        });
    }

    String sysnr() {
        return String.valueOf(sysnr);
    }

    DemoSystem demo() {
        return demo;
    }

    void forgetCalls() {
        calls.clear();
        counts.set(0);
        demo.resetStatistics();
    }

    /** Judges the calls since they were last forgotten. */
    Verdict verdict() throws SQLException, IOException {
        List<Select> selects = new ArrayList<>();
        for (TableCall call : calls) {
            if (!call.noData()) {
                copy(call.table());
                selects.add(new Select(
                        call.table(), call.fields(), call.clause(), call.sorted(), call.rowSkips(), call.rowCount()));
            }
        }
        Verdict verdict = judge.judge(selects);
        if (verdict.total().read() != demo.statistics().rowsRead()) {
            throw new IllegalStateException("The same calls read %d rows in PostgreSQL and %d in the demo system"
                    .formatted(verdict.total().read(), demo.statistics().rowsRead()));
        }
        return verdict;
    }

    /** How often SAP was asked to count a whole table, which is no call of a table reader. */
    int counts() {
        return counts.get();
    }

    private void copy(String name) throws SQLException, IOException {
        if (judge.has(name)) {
            return;
        }
        System.err.println("Copying " + name + " to PostgreSQL");
        TableDefinition table = demo.definition(name);
        List<Table.Column> columns = table.fields().stream()
                .map(field -> new Table.Column(field.name(), field.type().isNumber(), field.key()))
                .toList();
        judge.add(
                new Table(name, columns, table.clientField().map(_ -> DemoTables.CLIENT)),
                action -> demo.forEachRow(name, row -> action.accept(row.values())));
    }

    @Override
    public void close() {
        demo.close();
    }
}
