package dev.foldsmith.tool;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The tools that this machine has. Each is looked for once, when it is first needed. Threads may share it. */
public final class Toolchain {
    /** The LLVM release whose IR Foldsmith reads and prints. */
    public static final int LLVM = 22;

    /** Older releases lack flags that Foldsmith prints, such as {@code samesign}. */
    public static final int OLDEST_LLVM = 20;

    private final Function<Tool, Optional<Path>> search;
    private final Map<Tool, Optional<Path>> found = new ConcurrentHashMap<>();

    private Toolchain(Function<Tool, Optional<Path>> search) {
        this.search = search;
    }

    /** The tools on {@code PATH}, and the alive-tv that {@code ALIVE_TV} names. */
    public static Toolchain discover() {
        return discover(System.getenv());
    }

    public static Toolchain discover(Map<String, String> environment) {
        SearchPath path = new SearchPath(environment.getOrDefault("PATH", ""));
        String alive = environment.getOrDefault("ALIVE_TV", "");
        return new Toolchain(tool -> switch (tool) {
            case ALIVE_TV -> path.find(alive.isEmpty() ? tool.command() : alive);
            case RUSTC -> path.find(tool.command());
            case LLC, LLVM_MCA, OPT, LLVM_DIS, CLANG, CLANG_FORMAT -> path.findLlvm(tool);
        });
    }

    /** This toolchain, as on a machine that lacks the given tools. */
    public Toolchain without(Tool... tools) {
        List<Tool> lacking = List.of(tools);
        return new Toolchain(tool -> lacking.contains(tool) ? Optional.empty() : find(tool));
    }

    /** This toolchain, with the given program as one of its tools. */
    public Toolchain with(Tool tool, Path program) {
        return new Toolchain(asked -> asked == tool ? Optional.of(program) : find(asked));
    }

    public Optional<Path> find(Tool tool) {
        return found.computeIfAbsent(tool, search);
    }
}
