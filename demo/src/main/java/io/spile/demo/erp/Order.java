package io.spile.demo.erp;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sales order if its partner is a customer, and otherwise a purchase order. */
record Order(String number, Partner partner, Stamp created, List<Item> items) {
    /** @param price for one piece, in the partner's currency */
    record Item(
            int position,
            String material,
            int quantity,
            long price,
            @Nullable LocalDate changed) {
        long value() {
            return quantity * price;
        }
    }

    long value() {
        return items.stream().mapToLong(Item::value).sum();
    }

    Order withQuantity(int index, int quantity, LocalDate day) {
        List<Item> changed = new ArrayList<>(items);
        Item item = items.get(index);
        changed.set(index, new Item(item.position(), item.material(), quantity, item.price(), day));
        return new Order(number, partner, created, List.copyOf(changed));
    }
}
