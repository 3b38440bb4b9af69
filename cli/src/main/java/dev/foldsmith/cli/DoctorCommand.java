package dev.foldsmith.cli;

import dev.foldsmith.tool.Sandbox;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "doctor",
        description = "Shows which tools were found, and what each missing one costs.",
        footer = "  ALIVE_TV=/path/to/alive-tv foldsmith doctor")
final class DoctorCommand implements Runnable {
    private static final String ROW = "%-9s %s\n";

    @ParentCommand
    private Foldsmith app;

    @Override
    public void run() {
        app.print(ROW.formatted("java", System.getProperty("java.home") + " (" + Runtime.version() + ")"));
        app.print(ROW.formatted("z3", solver()));
        app.print(ROW.formatted(
                "sandbox",
                Sandbox.isAvailable() ? "Landlock" : "missing: C, C++ and Rust are refused without Linux's Landlock"));
        for (Tool tool : Tool.values()) {
            Optional<Path> found = app.tools().find(tool);
            app.print(ROW.formatted(tool.command(), found.map(Path::toString).orElse("missing: " + loss(tool))));
            if (found.isEmpty()) {
                app.print(ROW.formatted("", remedy(tool)));
            }
        }
    }

    private static String solver() {
        try {
            return "built in (" + com.microsoft.z3.Version.getString() + ")";
        } catch (LinkageError e) {
            return "does not load, so only what evaluation can decide is proved: " + e.getMessage();
        }
    }

    private static String loss(Tool tool) {
        return switch (tool) {
            case LLC, LLVM_MCA -> "costs are IR instruction counts, not uOps";

            case LLVM_DIS -> "bitcode is refused";
            case CLANG -> "C and C++ are refused, and mine takes no compile_commands.json";
            case CLANG_FORMAT -> "exported C++ is not laid out, and there are no patches";
            case RUSTC -> "Rust is refused";
            case OPT -> "what needs LLVM's own optimizer does not run; generalize, verify and apply do";
            case ALIVE_TV -> "rules rest on the built-in verifier alone, without Alive2's second opinion";
        };
    }

    private static String remedy(Tool tool) {
        return switch (tool) {
            case CLANG -> "install Debian's clang-%1$d or conda-forge's clangxx=%1$d".formatted(Toolchain.LLVM);
            case CLANG_FORMAT ->
                "install Debian's clang-format-%1$d or conda-forge's clang-format=%1$d".formatted(Toolchain.LLVM);
            case RUSTC -> "install Rust with rustup, or conda-forge's rust";
            case ALIVE_TV -> "put Alive2's alive-tv on PATH, or name it in ALIVE_TV";
            case LLC, LLVM_MCA, OPT, LLVM_DIS ->
                "install Debian's llvm-%1$d or conda-forge's llvm-tools=%1$d; releases before %2$d are too old"
                        .formatted(Toolchain.LLVM, Toolchain.OLDEST_LLVM);
        };
    }
}
