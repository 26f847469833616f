package io.spile.demo.gateway;

import io.spile.demo.data.DemoTables;
import io.spile.demo.odq.DeltaQueue;
import io.spile.demo.odq.Extract;
import io.spile.demo.odq.QueueClock;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One user's subscription to a queue: the tokens that it was given, and the reads that are under way. */
final class Subscription {
    private static final int READS_KEPT = 4;

    /** @param stamp a time of the queue's clock */
    record Token(BigDecimal stamp, long position, boolean isInitialLoad) {
        /** As in {@code D20200826154617_000019000}. */
        String text() {
            return "D" + stamp.toPlainString().replace('.', '_');
        }

        LocalDateTime createdAt() {
            return LocalDateTime.parse(stamp.toPlainString(), DateTimeFormatter.ofPattern("uuuuMMddHHmmss.SSSSSSSSS"));
        }
    }

    /**
     * Records that are fetched page by page, and the token that follows them if they are tracked.
     *
     * @param isRepeated whether it is a full load for a subscription that was there already
     */
    record Read(Extract records, Token token, boolean isTracked, boolean isRepeated) {}

    private final DeltaQueue queue;
    private final QueueClock clock;
    private final Map<String, Token> tokens = new LinkedHashMap<>();
    private final Deque<Read> reads = new ArrayDeque<>();
    private boolean isActive;

    Subscription(DeltaQueue queue, QueueClock clock) {
        this.queue = queue;
        this.clock = clock;
    }

    synchronized boolean isActive() {
        return isActive;
    }

    /** A tracked one starts the subscription anew, and so ends all its earlier tokens. */
    synchronized Read fullLoad(boolean isTracked) {
        boolean isRepeated = isActive;
        if (isTracked) {
            terminate();
            isActive = true;
        }
        return begin(queue.snapshot(DemoTables.CLIENT), true, isTracked, isRepeated);
    }

    /** A token can be used any number of times, while the queue reaches back to it. */
    synchronized Read changesAfter(String token) {
        Extract changes = Optional.ofNullable(tokens.get(token))
                .flatMap(known -> queue.changesAfter(known.position(), DemoTables.CLIENT))
                .orElseThrow(() -> Refusal.badRequest(
                        "Delta token " + token + " is not valid, or its data is no longer in the queue"));
        return begin(changes, false, true, false);
    }

    synchronized Read resume(String token) {
        return reads.stream()
                .filter(read -> read.token().text().equals(token))
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest("Invalid skip token"));
    }

    /** For the last page of a read. */
    synchronized void issue(Token token) {
        tokens.put(token.text(), token);
    }

    synchronized List<Token> tokens() {
        return List.copyOf(tokens.values());
    }

    synchronized boolean terminate() {
        boolean wasActive = isActive;
        isActive = false;
        tokens.clear();
        reads.clear();
        return wasActive;
    }

    private Read begin(Extract records, boolean isInitialLoad, boolean isTracked, boolean isRepeated) {
        if (reads.size() == READS_KEPT) {
            reads.removeFirst();
        }
        reads.add(new Read(records, new Token(clock.next(), records.position(), isInitialLoad), isTracked, isRepeated));
        return reads.getLast();
    }
}
