package io.spile.demo.erp;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The currencies in use, at rates that never change. Amounts count a currency's smallest unit. */
enum Currency {
    EUR(2, 100),
    USD(2, 108),
    JPY(0, 160),
    KWD(3, 330);

    /** The currency in which all companies also report. */
    static final Currency GROUP = EUR;

    private static final int RATE_DECIMALS = 5;

    private final int decimals;
    private final int unitsPerEuro;

    Currency(int decimals, int unitsPerEuro) {
        this.decimals = decimals;
        this.unitsPerEuro = unitsPerEuro;
    }

    long convert(long amount, Currency to) {
        return Math.round((double) amount * to.unitsPerEuro / unitsPerEuro);
    }

    /** What one whole unit of this currency costs in the other. */
    BigDecimal rate(Currency to) {
        return BigDecimal.valueOf(to.unitsPerEuro, to.decimals)
                .divide(BigDecimal.valueOf(unitsPerEuro, decimals), RATE_DECIMALS, RoundingMode.HALF_UP);
    }
}
