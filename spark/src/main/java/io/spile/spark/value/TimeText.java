package io.spile.spark.value;

import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A time as SQL spells it: {@code 09:30:00}, or {@code 09:30:00.25}. These texts sort as their times do. */
final class TimeText {
    private static final String END_OF_DAY = "24:00:00";

    private TimeText() {}

    static String of(long micros) {
        return micros == TimeUnit.DAYS.toMicros(1)
                ? END_OF_DAY
                : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(TimeUnit.MICROSECONDS.toNanos(micros)));
    }

    /** Empty for any other spelling, such as {@code 09:30}, which as text neither equals nor sorts like its time. */
    static Optional<Duration> parse(String text) {
        if (text.equals(END_OF_DAY)) {
            return Optional.of(Duration.ofDays(1));
        }
        try {
            return Optional.of(Duration.ofNanos(LocalTime.parse(text).toNanoOfDay()))
                    .filter(time -> of(TimeUnit.MICROSECONDS.convert(time)).equals(text));
        } catch (DateTimeParseException noTime) {
            return Optional.empty();
        }
    }
}
