package io.spile.bench.harness;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A client in a process of its own. For each line that it is sent it does some work, and prints a number of rows. */
public final class Contender implements AutoCloseable {
    private final Process process;
    private final BufferedWriter orders;
    private final BufferedReader answers;

    public Contender(List<String> command) throws IOException {
        process = Processes.builder(command).start();
        orders = process.outputWriter();
        answers = process.inputReader();
    }

    /** A {@link Job}, on a JVM that is set up as {@code ./spile} does it. */
    public static Contender java(Class<?> job, List<String> jvmOptions, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Processes.JAVA,
                "@" + Processes.LIBRARIES.resolve("jvm.options"),
                "-XX:+UseSerialGC",
                "-Dspile.collectEarly=true",
                "-XX:MinHeapFreeRatio=88",
                "-XX:MaxHeapFreeRatio=95",
                "-cp",
                // The class cache is used only if the class path begins as the launcher's does.
                Processes.LIBRARIES.toAbsolutePath() + "/*" + File.pathSeparator + Processes.CLASSES));
        try (Stream<Path> files = Files.list(Processes.LIBRARIES)) {
            files.filter(file -> file.toString().endsWith(".aot"))
                    .forEach(cache -> command.add("-XX:AOTCache=" + cache));
        }
        command.addAll(jvmOptions);
        command.add(job.getName());
        command.addAll(List.of(arguments));
        return new Contender(command);
    }

    public Figures run(String order) throws IOException {
        Duration cpuBefore = cpu();
        long start = System.nanoTime();
        orders.write(order + "\n");
        orders.flush();
        String rows = answers.readLine();
        long nanos = System.nanoTime() - start;
        if (rows == null) {
            throw new IOException("A contender ended without an answer");
        }
        return new Figures(
                Long.parseLong(rows), nanos / 1e9, cpu().minus(cpuBefore).toNanos() / 1e9, peakMegabytes());
    }

    /** The run of median wall time, after one to warm up. */
    public Figures median(String order, int runs) throws IOException {
        run(order);
        List<Figures> all = new ArrayList<>();
        while (all.size() < runs) {
            all.add(run(order));
        }
        return Figures.median(all);
    }

    private Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    private double peakMegabytes() throws IOException {
        String line = Files.readAllLines(Path.of("/proc", String.valueOf(process.pid()), "status")).stream()
                .filter(each -> each.startsWith("VmHWM"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    }

    @Override
    public void close() throws IOException {
        orders.close();
        process.onExit().join();
    }
}
