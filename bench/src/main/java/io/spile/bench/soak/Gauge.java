package io.spile.bench.soak;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** What a leak would make grow, read in the process itself while no query runs. */
enum Gauge {
    HEAP("Heap", "kB"),
    NATIVE_MEMORY("Native memory", "kB"),
    THREADS("Threads", ""),
    DESCRIPTORS("Files and sockets", "");

    private static final Path PROCESS = Path.of("/proc/self");
    private static final int KILOBYTE = 1024;
    private static final Duration CLEANING = Duration.ofMillis(500);

    final String title;
    final String unit;

    Gauge(String title, String unit) {
        this.title = title;
        this.unit = unit;
    }

    long read() throws IOException, JMException {
        return switch (this) {
            case HEAP -> liveHeap();
            case NATIVE_MEMORY -> residentBesideHeap();
            case THREADS -> status("Threads");
            case DESCRIPTORS -> descriptors();
        };
    }

    /** What has a cleaner, as a closed HTTP client does, takes two collections. */
    private static long liveHeap() {
        System.gc();
        LockSupport.parkNanos(CLEANING.toNanos());
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / KILOBYTE;
    }

    /** The kernel's count, since the JVM's own does not see DuckDB. The heap must be fixed and touched in advance. */
    private static long residentBesideHeap() throws IOException, JMException {
        ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "systemTrimNativeHeap",
                        null,
                        null);
        return status("RssAnon") - SoakSuite.HEAP_MEGABYTES * KILOBYTE;
    }

    private static long descriptors() throws IOException {
        try (Stream<Path> open = Files.list(PROCESS.resolve("fd"))) {
            return open.count();
        }
    }

    private static long status(String name) throws IOException {
        String line = Files.readAllLines(PROCESS.resolve("status")).stream()
                .filter(each -> each.startsWith(name + ":"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", ""));
    }
}
