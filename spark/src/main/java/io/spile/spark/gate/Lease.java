package io.spile.spark.gate;

import io.spile.connectors.odata.http.HttpFailure;
import io.spile.rfc.LogonException;
import io.spile.spi.scan.SourceException;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.util.RpcUtils;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** The right to some connections. Close it after them. */
public final class Lease implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final int UNAUTHORIZED = 401;

    private final RpcEndpointRef gate;
    private final UUID id;
    private final Message.Granted granted;
    private @Nullable String refusal;

    private Lease(RpcEndpointRef gate, UUID id, Message.Granted granted) {
        this.gate = gate;
        this.id = id;
        this.granted = granted;
    }

    /**
     * Waits until a connection is free, and takes up to {@code wanted}.
     *
     * @param split names a split for {@link #splitWasOpened}
     */
    public static Lease take(Ticket ticket, int wanted, @Nullable UUID split) {
        SparkEnv spark = SparkEnv.get();
        TaskContext task = TaskContext.get();
        RpcEndpointRef gate = RpcUtils.makeDriverRef(GateEndpoint.NAME, spark.conf(), spark.rpcEnv());
        Message.Take take = new Message.Take(
                UUID.randomUUID(),
                ticket,
                wanted,
                spark.executorId(),
                task == null ? null : task.taskAttemptId(),
                split);
        Lease lease = null;
        try {
            lease = new Lease(gate, take.lease(), await(gate, take, task));
            return lease;
        } catch (InterruptedException e) {
            throw SourceException.cancelled(e);
        } finally {
            if (lease == null) {
                // The gate may have granted what this thread no longer heard.
                gate.send(new Message.GiveBack(take.lease(), null).toBytes());
            }
        }
    }

    private static Message.Granted await(RpcEndpointRef gate, Message.Take take, @Nullable TaskContext task)
            throws InterruptedException {
        while (true) {
            Message answer = Message.of(gate.askSync(take.toBytes(), ClassTag.<byte[]>apply(byte[].class)));
            if (answer instanceof Message.Granted granted) {
                return granted;
            }
            if (answer instanceof Message.Refused refused) {
                throw new SourceException(refused.refusal() + " (not tried again, so that the user is not locked)");
            }
            if (task != null) {
                // Spark cancels a task without interrupting it, unless it is told to.
                task.killTaskIfInterrupted();
            }
            Thread.sleep(PAUSE);
        }
    }

    public int connections() {
        return granted.connections();
    }

    /** Whether an earlier lease has named the same split. */
    public boolean splitWasOpened() {
        return granted.splitWasOpened();
    }

    /** Does work that may log on. If that is refused, the read gets no further lease. */
    public <T extends @Nullable Object> T use(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            if (e instanceof LogonException || (e instanceof HttpFailure http && http.status() == UNAUTHORIZED)) {
                refusal = e.getMessage();
            }
            throw e;
        }
    }

    @Override
    public void close() {
        gate.send(new Message.GiveBack(id, refusal).toBytes());
    }
}
