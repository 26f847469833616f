package io.spile.spi.scan;

import java.io.Serializable;

/** A part of a scan that can be read alone: an immutable value with no credential in it. */
public interface Split extends Serializable {
    /** What to open in place of this split if it has been opened before, as by a task that failed. */
    default Split again() {
        return this;
    }
}
