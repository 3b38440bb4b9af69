package dev.foldsmith.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the processor time and the memory of a deployment's processes. */
record Meter(Deployment system) {
    /** By member, with its solver processes apart. On Linux this includes the tools that have ended. */
    Map<String, Double> processorSeconds() throws IOException {
        Map<String, Double> seconds = new TreeMap<>();
        for (String name : system.stack.daemons().names()) {
            ProcessHandle process = system.stack.daemons().find(name).orElseThrow();
            seconds.put(name, ticks(process, 11));
            double solvers = ticks(process, 13)
                    + process.children()
                            .mapToDouble(child -> ticks(child, 11) + ticks(child, 13))
                            .sum();
            if (solvers > 0.5) {
                seconds.put(name + " solvers", solvers);
            }
        }
        return seconds;
    }

    long residentMegabytes(String name) throws IOException {
        ProcessHandle process = system.stack.daemons().find(name).orElseThrow();
        return Stream.concat(Stream.of(process), process.children())
                        .mapToLong(each -> field(each, 21))
                        .sum()
                / 256;
    }

    private static double ticks(ProcessHandle process, int first) {
        return (field(process, first) + field(process, first + 1)) / 100.0;
    }

    /** A field of {@code /proc/PID/stat}, counted from the one after the program's name. */
    private static long field(ProcessHandle process, int index) {
        try {
            String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"));
            return Long.parseLong(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[index]);
        } catch (IOException _) {
            return 0;
        }
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
