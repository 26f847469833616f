package io.spile.demo.erp;

/** All that the ERP has on record. */
record Books(MasterData masterData, Journal journal, OrderBook sales, OrderBook purchases, ChangeLog changes) {
    Books() {
        this(
                new MasterData(),
                new Journal(),
                new OrderBook(new NumberRange("00")),
                new OrderBook(new NumberRange("45")),
                new ChangeLog());
    }

    OrderBook orders(Partner.Role role) {
        return role == Partner.Role.CUSTOMER ? sales : purchases;
    }
}
