package io.spile.demo.erp;

import io.spile.demo.erp.Partner.Role;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.MonthDay;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;

/** Three companies at work, one day after another. */
final class Business {
    static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
    static final LocalDate LAST_DAY = LocalDate.of(2026, 12, 30);

    /** What users do, and how often in relation to the rest. */
    private enum Task {
        INVOICE_SERVICES(48),
        SELL(28),
        RECEIVE_PAYMENT(40),
        BUY(24),
        PAY_VENDOR(12),
        ISSUE_GOODS(24),
        POST_EXPENSES(20),
        TRANSFER_EXPENSES(4),
        CHANGE_SALES_ORDER(3),
        CHANGE_PURCHASE_ORDER(2),
        BLOCK_PAYMENT(2),
        CHANGE_CUSTOMER(1),
        CHANGE_MATERIAL(1);

        private final int weight;

        Task(int weight) {
            this.weight = weight;
        }
    }

    private static final List<Task> TASKS = weighted(Task.values(), task -> task.weight);
    private static final List<Company> COMPANIES = weighted(Company.values(), company -> company.percentOfBusiness);
    private static final List<String> USERS = List.of("CLERK1", "CLERK2", "CLERK3", "BATCH");
    private static final int TASKS_ON_WEEKDAYS = 102;
    private static final int TASKS_ON_WEEKENDS = 48;
    private static final int FIRST_HOUR = 7;
    private static final int WORKING_SECONDS = 12 * 3600;

    /** Once a year a document has as many lines as BSEG's key allows. */
    private static final MonthDay DAY_OF_LARGEST_DOCUMENT = MonthDay.of(6, 30);

    private static final int MAX_LINES = 999;

    private final Books books = new Books();
    private final Chance chance = new Chance();
    private final Postings postings = new Postings(books, chance);
    private final Edits edits = new Edits(books, chance);

    private Business() {
        edits.logCreationOfMasterData();
    }

    /** The business at the end of {@link #LAST_DAY}. */
    static Business withHistory() {
        Business business = new Business();
        FIRST_DAY.datesUntil(LAST_DAY.plusDays(1)).forEach(business::work);
        return business;
    }

    Books books() {
        return books;
    }

    /** @param day later than every day before */
    void work(LocalDate day) {
        boolean weekend = day.getDayOfWeek() == DayOfWeek.SATURDAY || day.getDayOfWeek() == DayOfWeek.SUNDAY;
        int tasks = (weekend ? TASKS_ON_WEEKENDS : TASKS_ON_WEEKDAYS) + chance.between(-8, 8);
        LocalDateTime time = day.atTime(FIRST_HOUR, 0);
        for (int i = 0; i < tasks; i++) {
            time = time.plusSeconds(chance.between(1, WORKING_SECONDS / tasks));
            perform(chance.oneOf(TASKS), chance.oneOf(COMPANIES), new Stamp(chance.oneOf(USERS), time));
        }
        if (MonthDay.from(day).equals(DAY_OF_LARGEST_DOCUMENT)) {
            postings.postExpenses(
                    DocumentType.GENERAL, Company.GERMANY, new Stamp("BATCH", day.atTime(22, 0)), MAX_LINES - 1);
        }
    }

    private void perform(Task task, Company company, Stamp stamp) {
        switch (task) {
            case INVOICE_SERVICES -> postings.invoiceServices(company, stamp);
            case SELL -> trade(Role.CUSTOMER, company, stamp);
            case RECEIVE_PAYMENT -> postings.pay(Role.CUSTOMER, company, stamp);
            case BUY -> trade(Role.VENDOR, company, stamp);
            case PAY_VENDOR -> postings.pay(Role.VENDOR, company, stamp);
            case ISSUE_GOODS -> postings.issueGoods(company, stamp);
            case POST_EXPENSES -> postings.postExpenses(DocumentType.GENERAL, company, stamp, chance.between(1, 3));
            case TRANSFER_EXPENSES ->
                postings.postExpenses(DocumentType.TRANSFER, company, stamp, chance.between(1, 3));
            case CHANGE_SALES_ORDER -> edits.raiseQuantity(Role.CUSTOMER, company, stamp);
            case CHANGE_PURCHASE_ORDER -> edits.raiseQuantity(Role.VENDOR, company, stamp);
            case BLOCK_PAYMENT -> edits.togglePaymentBlock(company, stamp);
            case CHANGE_CUSTOMER -> edits.moveCustomer(company, stamp);
            case CHANGE_MATERIAL -> edits.reweighMaterial(stamp);
        }
    }

    /** Enters a new order, and invoices an earlier one. */
    private void trade(Role role, Company company, Stamp stamp) {
        edits.enterOrder(role, company, stamp);
        books.orders(role).takeForInvoice(company).ifPresent(order -> postings.invoice(order, stamp));
    }

    private static <T> List<T> weighted(T[] choices, ToIntFunction<T> weight) {
        return Arrays.stream(choices)
                .flatMap(choice -> Collections.nCopies(weight.applyAsInt(choice), choice).stream())
                .toList();
    }
}
