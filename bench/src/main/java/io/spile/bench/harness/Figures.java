package io.spile.bench.harness;

import java.util.Comparator;
import java.util.List;

/**
 * One run of a contender.
 *
 * @param cpuSeconds of all its threads
 * @param peakMegabytes the most that its process has had resident so far
 */
public record Figures(long rows, double wallSeconds, double cpuSeconds, double peakMegabytes) {
    /** The run of median wall time, with the memory of the last. */
    public static Figures median(List<Figures> runs) {
        Figures middle = runs.stream()
                .sorted(Comparator.comparingDouble(Figures::wallSeconds))
                .toList()
                .get(runs.size() / 2);
        return new Figures(middle.rows, middle.wallSeconds, middle.cpuSeconds, runs.getLast().peakMegabytes);
    }
}
