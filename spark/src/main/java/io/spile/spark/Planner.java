package io.spile.spark;

import io.spile.spark.gate.Lease;
import io.spile.spi.scan.Scan;
import io.spile.spi.scan.ScanRequest;
import io.spile.spi.scan.Split;
import java.util.List;
import java.util.stream.Stream;

/** Finds the parts of a scan, on the driver. */
final class Planner {
    private Planner() {}

    /** @param fewRows whether the source's own first split will do, which is then the only one */
    static List<Part> plan(Read read, ScanRequest request, boolean fewRows) {
        int wanted = fewRows || read.plansInSystem() ? 1 : read.ticket().cap();
        try (Lease lease = Lease.take(read.ticket(), wanted, null);
                Read.Opened opened = read.open(lease)) {
            Scan scan = opened.source().scan(request);
            boolean kept = false;
            try {
                List<Split> splits = lease.use(
                        () -> fewRows ? Stream.ofNullable(scan.nextSplit()).toList() : scan.allSplits());
                Object anchor = new Object();
                if (read.plansInSystem()) {
                    OpenScan.keepWhileReachable(anchor, scan, read.ticket());
                    kept = true;
                }
                return splits.stream().map(split -> new Part(split, anchor)).toList();
            } finally {
                if (!kept) {
                    scan.close();
                }
            }
        }
    }
}
