package io.spile.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The archive, unpacked as a user would, into a folder with a blank in its name. */
record Installation(Path folder) {
    private static Installation warm;

    /** A link to the one that all tests share which leave it as it is. Its warm-up costs less than it saves on their starts. */
    static synchronized Installation linked(Path parent) throws IOException {
        if (warm == null) {
            Path shared = Path.of("target/installed").toAbsolutePath();
            finish(new ProcessBuilder("rm", "-rf", shared.toString())).success();
            Installation unpacked = unpack(shared);
            unpacked.bash("\"$0\"-warm-up").success();
            warm = unpacked;
        }
        return new Installation(Files.createSymbolicLink(parent.resolve("my tools"), warm.folder));
    }

    static Installation unpack(Path parent) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("my tools"));
        finish(new ProcessBuilder("tar", "-xzf", System.getProperty("spile.archive"), "--strip-components=1")
                        .directory(folder.toFile()))
                .success();
        return new Installation(folder);
    }

    Path launcher() {
        return folder.resolve("bin/spile");
    }

    Path home() {
        return folder.resolveSibling("home");
    }

    /** In the C locale, which is what cron and containers give. */
    ProcessBuilder command(Map<String, String> variables, String... arguments) {
        List<String> words = new ArrayList<>(List.of(launcher().toString()));
        words.addAll(List.of(arguments));
        ProcessBuilder command =
                new ProcessBuilder(words).directory(folder.getParent().toFile());
        command.environment()
                .keySet()
                .removeIf(name -> name.matches("LC_.*|JAVA_OPTS|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|ERPL_.*"));
        command.environment()
                .putAll(Map.of(
                        "LANG", "C", "SPILE_HOME", home().toString(), "JAVA_HOME", System.getProperty("java.home")));
        command.environment().putAll(variables);
        return command;
    }

    Outcome run(Map<String, String> variables, String... arguments) throws IOException {
        return finish(command(variables, arguments));
    }

    /** Runs a line of bash, in which {@code $0} is the launcher. */
    Outcome bash(String line) throws IOException {
        // Through a file, since this JVM's own locale may not carry an argument that is not ASCII.
        Path script = Files.writeString(Files.createTempFile(folder.getParent(), "line", ".sh"), line);
        return finish(command(Map.of())
                .command("bash", "-c", "source \"$1\"", launcher().toString(), script.toString()));
    }

    static Outcome finish(ProcessBuilder command) throws IOException {
        Process process = command.start();
        try {
            process.getOutputStream().close();
            CompletableFuture<byte[]> err = CompletableFuture.supplyAsync(
                    () -> {
                        try {
                            return process.getErrorStream().readAllBytes();
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    },
                    Thread::startVirtualThread);
            byte[] out = process.getInputStream().readAllBytes();
            return new Outcome(process.onExit().join().exitValue(), out, new String(err.join(), UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }
}
