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
