package dev.foldsmith.compile;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles C and C++ in a sandbox. Landlock does not hide whether a file exists, which {@code __has_include} would tell,
 * so clang also gets a virtual file system that holds nothing but the standard headers, under names of its own.
 */
final class Clang {
    private static final Pattern BINARY = Pattern.compile("(?m)^ \"(/[^\"]++)\" -cc1 ");
    private static final Pattern FOLDER = Pattern.compile("(?m)^ (/.*+)$");
    private static final Path SITE_HEADERS = Path.of("/usr/local/include");
    private static final String OVERLAY = "headers.yaml";
    private static final String VIRTUAL = "/include/";

    private static final List<String> OPTIONS = List.of(("-O2 -S -emit-llvm -o - -w -fno-discard-value-names "
                    + "-fno-caret-diagnostics -ferror-limit=1 -fno-crash-diagnostics --no-default-config -nostdinc "
                    + "-ivfsoverlay " + OVERLAY)
            .split(" "));

    /** Reports leave out the headers that everyone knows. */
    private static final String C_HEADERS = "assert.h limits.h math.h stdbool.h stddef.h stdint.h stdlib.h string.h";

    private static final String CPP_HEADERS = " algorithm array bit cstdint limits utility";

    private final Sandbox sandbox;
    private final List<Path> headers;
    private final Set<Path> ofC;
    private final List<String> options = new ArrayList<>(OPTIONS);

    Clang(Path program) {
        String cpp = describe(program, "c++");
        Matcher binary = BINARY.matcher(cpp);
        if (!binary.find()) {
            throw Refusal.cannot(0, program + " does not work as clang");
        }
        Compilers.keepingAssumes(cpp).forEach(option -> options.addAll(List.of("-mllvm", option)));
        this.headers = folders(cpp);
        this.ofC = Set.copyOf(folders(describe(program, "c")));
        this.sandbox = new Sandbox(Path.of(binary.group(1)), headers);
    }

    /** With no environment, so that folders from {@code CPATH} and its kin do not count as standard. */
    private static String describe(Path program, String language) {
        return Sandbox.ask(
                        Path.of("env"),
                        List.of(
                                "-i",
                                "PATH=/usr/bin:/bin",
                                program.toAbsolutePath().toString(),
                                "-x",
                                language,
                                "-E",
                                "-v",
                                "-"))
                .errors();
    }

    private static List<Path> folders(String description) {
        return FOLDER.matcher(description)
                .results()
                .map(folder -> Path.of(folder.group(1)).normalize())
                .filter(folder -> !folder.equals(SITE_HEADERS))
                .toList();
    }

    /** Code that fails is tried with the usual headers, and then as the other language, since tags mix them up. */
    ChildProcess.Result compile(Language language, String code, List<String> more) {
        ChildProcess.Result plain = run(language, code, more);
        if (!hasErrors(plain)) {
            return plain;
        }
        ChildProcess.Result helped = run(language, prelude(language) + code, more);
        if (!hasErrors(helped)) {
            return helped;
        }
        Language other = language == Language.C ? Language.CPP : Language.C;
        ChildProcess.Result last = run(other, prelude(other) + code, more);
        return last.succeeded() ? last : helped;
    }

    private static boolean hasErrors(ChildProcess.Result result) {
        return !result.succeeded() && result.errors().contains(": error: ");
    }

    private static String prelude(Language language) {
        return Stream.of((C_HEADERS + (language == Language.CPP ? CPP_HEADERS : "")).split(" "))
                .map(header -> "#include <" + header + ">\n")
                .collect(Collectors.joining("", "", "#line 1\n"));
    }

    private ChildProcess.Result run(Language language, String code, List<String> more) {
        List<String> arguments = new ArrayList<>(options);

        for (int i = 0; i < headers.size(); i++) {
            if (language == Language.CPP || ofC.contains(headers.get(i))) {
                arguments.add("-isystem" + VIRTUAL + i);
            }
        }
        arguments.addAll(more);
        arguments.addAll(
                language == Language.CPP ? List.of("-std=gnu++23", "-xc++", "-") : List.of("-std=gnu23", "-xc", "-"));
        return sandbox.run(arguments, Map.of(), Map.of(OVERLAY, overlay()), code);
    }

    private String overlay() {
        return IntStream.range(0, headers.size())
                .mapToObj(i -> "{'type': 'directory-remap', 'name': '%s', 'external-contents': '%s'}"
                        .formatted(VIRTUAL + i, headers.get(i).toString().replace("'", "''")))
                .collect(Collectors.joining(
                        ",\n",
                        "{'version': 0, 'redirecting-with': 'redirect-only', 'use-external-names': false, 'roots': [\n",
                        "]}"));
    }
}
