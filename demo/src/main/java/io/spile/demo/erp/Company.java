package io.spile.demo.erp;

/** The company codes. Each has one plant, one sales and one purchasing organisation, all with the company's code. */
enum Company {
    GERMANY("1000", "Spile Demo GmbH", "Hamburg", "DE", "D", Currency.EUR, 19, 60),
    JAPAN("2000", "Spile Demo K.K.", "Osaka", "JP", "J", Currency.JPY, 10, 25),
    KUWAIT("3000", "Spile Demo W.L.L.", "Kuwait City", "KW", "E", Currency.KWD, 0, 15);

    static final String CHART_OF_ACCOUNTS = "INT";
    static final String CONTROLLING_AREA = "1000";

    final String code;
    final String title;
    final String city;
    final String country;
    final String language;
    final Currency currency;
    final int taxPercent;

    /** Its share of all partners and documents. */
    final int percentOfBusiness;

    Company(
            String code,
            String title,
            String city,
            String country,
            String language,
            Currency currency,
            int taxPercent,
            int percentOfBusiness) {
        this.code = code;
        this.title = title;
        this.city = city;
        this.country = country;
        this.language = language;
        this.currency = currency;
        this.taxPercent = taxPercent;
        this.percentOfBusiness = percentOfBusiness;
    }
}
