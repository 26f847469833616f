package io.spile.load.run;

/** Hears how a run is getting on, from any of its threads. */
public interface Progress {
    /** @param rows those that have arrived so far */
    void reading(String table, long rows);

    void ended(Outcome outcome);
}
