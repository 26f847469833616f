package io.spile.demo.erp;

/** The types of accounting document, each with a number range of its own in every company and year. */
enum DocumentType {
    GENERAL("SA", "01", "FB50", "RFBU", "BKPF"),
    CUSTOMER_PAYMENT("DZ", "14", "FBZ1", "RFBU", "BKPF"),
    VENDOR_PAYMENT("KZ", "15", "FBZ2", "RFBU", "BKPF"),
    CUSTOMER_INVOICE("DR", "18", "FB70", "RFBU", "BKPF"),
    GOODS_ISSUE("WA", "49", "MB1A", "RMWA", "MKPF"),
    INVOICE_RECEIPT("RE", "51", "MIRO", "RMRP", "RMRP"),
    BILLING("RV", "90", "VF01", "SD00", "VBRK"),

    /** Comes from another system, which numbers in digits and letters. */
    TRANSFER("AB", "A0", "FB01", "RFBU", "BKPF");

    final String code;
    private final String prefix;
    final String transaction;
    final String businessTransaction;

    /** The table of the document that it was made from. */
    final String origin;

    DocumentType(String code, String prefix, String transaction, String businessTransaction, String origin) {
        this.code = code;
        this.prefix = prefix;
        this.transaction = transaction;
        this.businessTransaction = businessTransaction;
        this.origin = origin;
    }

    NumberRange newRange() {
        return this == TRANSFER ? new NumberRange(prefix, Character.MAX_RADIX) : new NumberRange(prefix);
    }
}
