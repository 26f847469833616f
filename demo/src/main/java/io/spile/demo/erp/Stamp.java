package io.spile.demo.erp;

import java.time.LocalDate;
import java.time.LocalDateTime;

/** Who did something, and when by the system's clock. */
record Stamp(String user, LocalDateTime time) {
    LocalDate date() {
        return time.toLocalDate();
    }
}
