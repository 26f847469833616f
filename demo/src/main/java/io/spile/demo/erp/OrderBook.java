package io.spile.demo.erp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All sales orders, or all purchase orders. Each company's are invoiced in the order of their entry. */
final class OrderBook {
    /** So many orders of a company are always waiting for their invoice. */
    private static final int BACKLOG = 25;

    private final NumberRange numbers;
    private final List<Order> invoiced = new ArrayList<>();
    private final Map<Company, Deque<Order>> waiting = new EnumMap<>(Company.class);

    OrderBook(NumberRange numbers) {
        this.numbers = numbers;
    }

    List<Order> orders() {
        List<Order> all = new ArrayList<>(invoiced);
        waiting.values().forEach(all::addAll);
        return all;
    }

    Order add(Partner partner, Stamp stamp, List<Order.Item> items) {
        Order order = new Order(numbers.next(), partner, stamp, List.copyOf(items));
        waitingIn(partner.company()).addLast(order);
        return order;
    }

    /** Takes the company's oldest waiting order, if its turn has come. */
    Optional<Order> takeForInvoice(Company company) {
        Deque<Order> queue = waitingIn(company);
        if (queue.size() <= BACKLOG) {
            return Optional.empty();
        }
        invoiced.add(queue.removeFirst());
        return Optional.of(invoiced.getLast());
    }

    Optional<Order> nextToInvoice(Company company) {
        return Optional.ofNullable(waitingIn(company).peekFirst());
    }

    /** @param order a changed {@link #nextToInvoice} */
    void replaceNext(Order order) {
        Deque<Order> queue = waitingIn(order.partner().company());
        queue.removeFirst();
        queue.addFirst(order);
    }

    private Deque<Order> waitingIn(Company company) {
        return waiting.computeIfAbsent(company, _ -> new ArrayDeque<>());
    }
}
