package dev.foldsmith.cli;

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
    private static final String ROW = "%-10s%s\n";

    @ParentCommand
    private Foldsmith app;

    @Override
    public void run() {
        app.print(ROW.formatted("java", System.getProperty("java.home") + " (" + Runtime.version() + ")"));
        app.print(ROW.formatted("z3", solver()));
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
            case CLANG -> "mine takes no compile_commands.json";
            case LLVM_DIS -> "bitcode is refused";
            case OPT -> "what needs LLVM's own optimizer does not run; generalize, verify and apply do";
            case ALIVE_TV -> "rules rest on the built-in verifier alone, without Alive2's second opinion";
        };
    }

    private static String remedy(Tool tool) {
        return tool == Tool.ALIVE_TV
                ? "put Alive2's alive-tv on PATH, or name it in ALIVE_TV"
                : "install Debian's %3$s-%1$d or conda-forge's %4$s=%1$d; releases before %2$d are too old"
                        .formatted(
                                Toolchain.LLVM,
                                Toolchain.OLDEST_LLVM,
                                tool == Tool.CLANG ? "clang" : "llvm",
                                tool == Tool.CLANG ? "clang" : "llvm-tools");
    }
}
