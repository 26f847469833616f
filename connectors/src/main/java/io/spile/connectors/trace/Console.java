package io.spile.connectors.trace;

import io.spile.rfc.trace.Trace;

/** Standard error, since standard output is for rows. */
public enum Console implements Trace.Sink {
    STANDARD_ERROR;

    @Override
    public void write(String line) {
        System.err.println(line);
    }
}
