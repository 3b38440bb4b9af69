package dev.foldsmith.compile;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compiles Rust as a library in a sandbox, where it sees the standard library alone, and so no procedural macro. */
final class Rustc {
    /** The last options keep a small function from being left to its callers, or merged with its twin. */
    private static final List<String> OPTIONS = List.of(("- -o - --emit=llvm-ir --crate-type=lib --crate-name=report "
                    + "--edition=2021 --cap-lints=allow --error-format=short -Copt-level=2 -Cpanic=abort -Ccodegen-units=1 "
                    + "-Zunstable-options -Csymbol-mangling-version=legacy -Zfewer-names=no "
                    + "-Zcross-crate-inline-threshold=never -Zmerge-functions=disabled")
            .split(" "));

    /** Lets a stable release take those options, and the {@code #![feature]} lines that reports often have. */
    private static final Map<String, String> ENVIRONMENT = Map.of("RUSTC_BOOTSTRAP", "1");

    private final Sandbox sandbox;
    private final List<String> arguments = new ArrayList<>(OPTIONS);

    /** The program is often rustup's proxy, so the real one is found by its root. */
    Rustc(Path program) {
        ChildProcess.Result answer =
                Sandbox.ask(program.toAbsolutePath(), List.of("--print=sysroot", "--print=target-libdir"));
        List<String> places = answer.output().lines().toList();
        if (places.size() != 2) {
            throw Refusal.cannot(0, program + " does not work: " + answer.failure());
        }
        String root = places.getFirst();
        Path binary = Path.of(root, "bin", "rustc");
        this.sandbox = new Sandbox(binary, List.of(Path.of(places.getLast())));
        arguments.addAll(List.of("--sysroot=" + root, "--remap-path-prefix=" + root + "=/rust"));
        Compilers.keepingAssumes(Sandbox.ask(binary, List.of("-vV")).output())
                .forEach(option -> arguments.add("-Cllvm-args=" + option));
    }

    ChildProcess.Result compile(String code, List<String> more) {
        return sandbox.run(Stream.concat(arguments.stream(), more.stream()).toList(), ENVIRONMENT, Map.of(), code);
    }
}
