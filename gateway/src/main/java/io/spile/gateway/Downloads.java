package io.spile.gateway;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** What the answers under way share: the room in the temporary folder, and who is stuck for lack of it. */
final class Downloads {
    private final BooleanSupplier areConnectionsScarce;
    private final Set<Download> waiting = ConcurrentHashMap.newKeySet();
    private int freeFiles;
    private long freeBytes;

    /** @param files how many answers may be set aside at once. Each takes a thread, and other requests need some too */
    Downloads(BooleanSupplier areConnectionsScarce, int files, long bytes) {
        this.areConnectionsScarce = areConnectionsScarce;
        this.freeFiles = files;
        this.freeBytes = bytes;
    }

    boolean areConnectionsScarce() {
        return areConnectionsScarce.getAsBoolean();
    }

    /** How many connections to HANA are held for a client that has taken nothing for that long. */
    long stalledFor(Duration least) {
        return waiting.stream()
                .filter(download -> download.silence().compareTo(least) >= 0)
                .count();
    }

    void startsWaiting(Download download) {
        waiting.add(download);
    }

    void stopsWaiting(Download download) {
        waiting.remove(download);
    }

    synchronized boolean reserve(int files, long bytes) {
        if (files > freeFiles || bytes > freeBytes) {
            return false;
        }
        freeFiles -= files;
        freeBytes -= bytes;
        return true;
    }

    synchronized void release(int files, long bytes) {
        freeFiles += files;
        freeBytes += bytes;
    }
}
