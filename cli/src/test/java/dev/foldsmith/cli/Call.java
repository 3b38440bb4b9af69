package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One finished call of the command line, in this process. */
record Call(int status, String out, String err) {
    /** Without alive-tv, so that the tests do the same on every machine. */
    static final Toolchain TOOLS = Toolchain.discover().without(Tool.ALIVE_TV);

    static Call of(Object... arguments) {
        return with(TOOLS, "", arguments);
    }

    static Call with(Toolchain tools, String input, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Foldsmith(
                        tools,
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new PrintWriter(out),
                        new PrintWriter(err))
                .run(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Call(status, out.toString(), err.toString());
    }

    /** A call in a JVM of its own, which prints to files in a folder. */
    static Call inHeap(int megabytes, Redirect input, Path folder, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + megabytes + "m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Foldsmith.class.getName()));
        command.addAll(arguments);
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        Process process = new ProcessBuilder(command)
                .redirectInput(input)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            return new Call(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }

    List<JsonNode> json() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        List<JsonNode> rows = new ArrayList<>();
        for (String line : out.lines().toList()) {
            rows.add(mapper.readTree(line));
        }
        return rows;
    }

    /** One field of each line of JSON, by its pointer. */
    List<String> column(String pointer) throws IOException {
        return json().stream().map(row -> row.at(pointer).asText()).toList();
    }
}
