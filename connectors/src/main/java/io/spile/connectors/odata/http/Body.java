package io.spile.connectors.odata.http;

import io.spile.spi.scan.SourceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A body as it arrives. Unlike the JDK's own stream, it gives up on a peer that has fallen silent. */
final class Body extends InputStream implements HttpResponse.BodySubscriber<InputStream> {
    private sealed interface Event {}

    private record Bytes(List<ByteBuffer> buffers) implements Event {}

    private record End(@Nullable Throwable failure) implements Event {}

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final Deque<ByteBuffer> buffers = new ArrayDeque<>();
    private final Duration timeout;
    private @Nullable End end;

    Body(Duration timeout) {
        this.timeout = timeout;
    }

    @Override
    public CompletionStage<InputStream> getBody() {
        return subscription.thenApply(started -> this);
    }

    @Override
    public void onSubscribe(Flow.Subscription started) {
        subscription.complete(started);
        // Enough for the network to run ahead of the decoder, and yet a bound on memory.
        started.request(16);
    }

    @Override
    public void onNext(List<ByteBuffer> item) {
        events.add(new Bytes(item));
    }

    @Override
    public void onError(Throwable failure) {
        subscription.completeExceptionally(failure);
        events.add(new End(failure));
    }

    @Override
    public void onComplete() {
        events.add(new End(null));
    }

    @Override
    public int read() throws IOException {
        ByteBuffer buffer = current();
        return buffer == null ? -1 : Byte.toUnsignedInt(buffer.get());
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        ByteBuffer buffer = current();
        if (buffer == null) {
            return -1;
        }
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, offset, count);
        return count;
    }

    /** Never 0 before the end: gzip would take that for the end of its last member. */
    @Override
    public int available() throws IOException {
        ByteBuffer buffer = current();
        return buffer == null ? 0 : buffer.remaining();
    }

    @Override
    public void close() {
        if (end == null) {
            subscription.join().cancel();
        }
    }

    private @Nullable ByteBuffer current() throws IOException {
        while (end == null) {
            ByteBuffer first = buffers.peek();
            if (first == null) {
                await();
            } else if (first.hasRemaining()) {
                return first;
            } else {
                buffers.remove();
            }
        }
        if (end.failure() != null) {
            throw new IOException("the connection broke", end.failure());
        }
        return null;
    }

    private void await() throws IOException {
        try {
            Event event = events.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (event == null) {
                throw new IOException("nothing arrived for " + timeout.toSeconds() + " s");
            } else if (event instanceof Bytes bytes) {
                buffers.addAll(bytes.buffers());
                subscription.join().request(1);
            } else {
                end = (End) event;
            }
        } catch (InterruptedException e) {
            throw SourceException.cancelled(e);
        }
    }
}
