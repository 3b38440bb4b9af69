package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Programs that a check runs by itself, in one folder. Closing ends them. */
final class Programs implements AutoCloseable {
    private final Path folder;
    private final List<Process> started = new ArrayList<>();

    record Run(int status, String output) {
        String succeeded() {
            assertThat(status).as(output).isZero();
            return output;
        }
    }

    Programs(Path folder) {
        this.folder = folder;
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static String jdk(String tool) {
        return Path.of(System.getProperty("java.home"), "bin", tool).toString();
    }

    Run run(Map<String, String> environment, String... command) throws IOException {
        Process process = builder(environment, List.of(command)).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.onExit().join().exitValue(), output);
    }

    Run run(String... command) throws IOException {
        return run(Map.of(), command);
    }

    /** Gives the file that takes the program's output. */
    Path start(String name, Map<String, String> environment, List<String> command) throws IOException {
        Path log = folder.resolve(name + ".log");
        started.add(builder(environment, command).redirectOutput(log.toFile()).start());
        return log;
    }

    /** A program gets PATH and the given variables, and nothing else. */
    private ProcessBuilder builder(Map<String, String> environment, List<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().putAll(environment);
        return builder;
    }

    @Override
    public void close() {
        started.forEach(Process::destroyForcibly);
        started.forEach(process -> process.onExit().join());
    }
}
