package io.spile.demo.erp;

/** One sum of money in the currencies of the document, the company and the group. A credit is negative. */
record Amounts(long document, long local, long group) {
    static final Amounts ZERO = new Amounts(0, 0, 0);

    static Amounts of(long amount, Currency currency, Company company) {
        return new Amounts(
                amount, currency.convert(amount, company.currency), currency.convert(amount, Currency.GROUP));
    }

    Amounts plus(Amounts other) {
        return new Amounts(document + other.document, local + other.local, group + other.group);
    }

    Amounts negated() {
        return new Amounts(-document, -local, -group);
    }

    boolean isDebit() {
        return document > 0;
    }
}
