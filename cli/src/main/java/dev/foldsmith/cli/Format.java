package dev.foldsmith.cli;

import picocli.CommandLine.Option;

/** The option that chooses how results are printed. */
public final class Format {
    @Option(
            names = "--format",
            paramLabel = "text|json",
            description = "Text for people (the default), or one JSON object a line.")
    private Kind kind = Kind.TEXT;

    private enum Kind {
        TEXT,
        JSON
    }

    public boolean isJson() {
        return kind == Kind.JSON;
    }
}
