package io.spile.jdbc;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The date and time classes of {@code java.sql} are instants, which a calendar shows as dates and times: the caller's,
 * or else the JVM's. Some have no such instant: the hour that summer time skips, and 5 to 14 October 1582.
 */
final class SqlTimes {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private SqlTimes() {}

    static Optional<Timestamp> timestamp(LocalDateTime value, @Nullable Calendar callers) {
        Calendar calendar = showing(value, callers);
        Timestamp timestamp = new Timestamp(calendar.getTimeInMillis());
        timestamp.setNanos(value.get(NANO_OF_SECOND));
        return shownBy(calendar).equals(value.withNano(0)) ? Optional.of(timestamp) : Optional.empty();
    }

    /** Where summer time skips midnight, the day begins an hour later. */
    static Optional<Date> date(LocalDate value, @Nullable Calendar callers) {
        Calendar calendar = showing(value.atStartOfDay(), callers);
        Date date = new Date(calendar.getTimeInMillis());
        return shownBy(calendar).toLocalDate().equals(value) ? Optional.of(date) : Optional.empty();
    }

    static Optional<Time> time(LocalTime value, @Nullable Calendar callers) {
        return timestamp(value.atDate(LocalDate.EPOCH), callers).map(timestamp -> new Time(timestamp.getTime()));
    }

    /** What the calendar shows for a {@code Date}, {@code Time} or {@code Timestamp}. */
    static LocalDateTime shown(java.util.Date value, @Nullable Calendar callers) {
        Calendar calendar = like(callers);
        calendar.setTime(value);
        return shownBy(calendar)
                .withNano(
                        value instanceof Timestamp timestamp
                                ? timestamp.getNanos()
                                : calendar.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
    }

    private static Calendar showing(LocalDateTime value, @Nullable Calendar callers) {
        Calendar calendar = like(callers);
        calendar.clear();
        calendar.set(
                value.getYear(),
                value.getMonthValue() - 1,
                value.getDayOfMonth(),
                value.getHour(),
                value.getMinute(),
                value.getSecond());
        return calendar;
    }

    /** Days are added, since the Julian calendar has leap days that {@code LocalDate} refuses. */
    private static LocalDateTime shownBy(Calendar calendar) {
        return LocalDate.of(calendar.get(Calendar.YEAR), calendar.get(Calendar.MONTH) + 1, 1)
                .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(
                        calendar.get(Calendar.HOUR_OF_DAY),
                        calendar.get(Calendar.MINUTE),
                        calendar.get(Calendar.SECOND));
    }

    /** The caller's may count years otherwise, as Thailand's does. */
    private static Calendar like(@Nullable Calendar callers) {
        GregorianCalendar calendar =
                new GregorianCalendar(callers == null ? TimeZone.getDefault() : callers.getTimeZone());
        if (callers instanceof GregorianCalendar gregorian) {
            calendar.setGregorianChange(gregorian.getGregorianChange());
        }
        return calendar;
    }
}
