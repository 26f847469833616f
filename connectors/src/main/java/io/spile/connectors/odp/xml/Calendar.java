package io.spile.connectors.odp.xml;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads {@code YYYY-MM-DD} and {@code HH:MM:SS}. SAP puts the separators into whatever the field holds. */
final class Calendar {
    static final int DATE_LENGTH = 10;
    static final int TIME_LENGTH = 8;
    static final int SECONDS_OF_DAY = 86_400;
    static final int INVALID = Integer.MIN_VALUE;

    private Calendar() {}

    /** Whether the text has this length, and ends in two pairs that the separator sets apart. */
    static boolean hasShape(byte[] text, int from, int to, int length, char separator) {
        return to - from == length && text[to - 3] == separator && text[to - 6] == separator;
    }

    /** Whether there is nothing but separators and the filler. */
    static boolean isAll(byte[] text, int from, int to, char filler) {
        for (int i = from; i < to; i++) {
            if (text[i] != filler && text[i] != '-' && text[i] != ':') {
                return false;
            }
        }
        return true;
    }

    static int epochDay(byte[] text, int from) {
        int year = digits(text, from, 4);
        int month = digits(text, from + 5, 2);
        int day = digits(text, from + 8, 2);
        boolean exists = year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return exists ? (int) LocalDate.of(year, month, day).toEpochDay() : INVALID;
    }

    /** 24:00:00 is a time too. */
    static int secondOfDay(byte[] text, int from) {
        int hour = digits(text, from, 2);
        int minute = digits(text, from + 3, 2);
        int second = digits(text, from + 6, 2);
        if (hour < 0 || minute < 0 || minute > 59 || second < 0 || second > 59) {
            return INVALID;
        }
        int seconds = hour * 3600 + minute * 60 + second;
        return seconds <= SECONDS_OF_DAY ? seconds : INVALID;
    }

    static int digits(byte[] text, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            if (text[i] < '0' || text[i] > '9') {
                return INVALID;
            }
            value = value * 10 + text[i] - '0';
        }
        return value;
    }
}
