package dev.foldsmith.cost;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Counts functions' uOps with at most one run of llc and one of llvm-mca. A function's total is the sum over its
 * machine instructions, so llvm-mca is asked only about instructions that it has not seen.
 */
final class UopCounter {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final String NAME = "foldsmith.priced.";
    private static final Pattern TOTAL = Pattern.compile("Total uOps: +(\\d+)");

    /**
     * What a callee is taken to run, which llvm-mca cannot see. It is an estimate of a short path through a library function
     * such as {@code fmodf}: dearer than a few instructions in its place, and cheaper than a long expansion.
     */
    private static final int CALLEE_UOPS = 20;

    private final Toolchain tools;
    private final Memo ofFunctions = new Memo();
    private final Memo ofInstructions = new Memo();

    UopCounter(Toolchain tools) {
        this.tools = tools;
    }

    List<Integer> count(Machine machine, List<Function> functions) throws Unmeasurable {
        Map<String, Function> byText = new HashMap<>();
        List<String> texts = new ArrayList<>();
        for (Function function : functions) {
            texts.add(new Printer(Layout.DEFAULT).add(NAME, function).toString());
            byText.put(texts.getLast(), function);
        }
        Map<String, Integer> uops = ofFunctions.get(
                machine,
                texts,
                missing -> measure(machine, missing.stream().map(byText::get).toList()));
        return texts.stream().map(uops::get).toList();
    }

    private List<Integer> measure(Machine machine, List<Function> functions) throws Unmeasurable {
        Path mca = find(Tool.LLVM_MCA);
        Printer module = new Printer(Layout.DEFAULT);
        for (int i = 0; i < functions.size(); i++) {
            module.add(NAME + i, functions.get(i));
        }
        String assembly = run(find(Tool.LLC), machine, module.toString(), "-O3", "-asm-verbose=false");
        List<List<String>> bodies = Assembly.bodies(
                assembly, NAME, index -> index < functions.size() ? Iterations.of(functions.get(index)) : 1);
        if (bodies.size() != functions.size()) {
            throw new Unmeasurable("llc printed " + bodies.size() + " of " + functions.size() + " functions");
        }
        Map<String, Integer> uops = ofInstructions.get(
                machine, bodies.stream().flatMap(List::stream).toList(), missing -> analyze(mca, machine, missing));
        return bodies.stream()
                .map(body -> body.stream()
                        .mapToInt(line -> requireNonNull(uops.get(line)) + (Assembly.isCall(line) ? CALLEE_UOPS : 0))
                        .sum())
                .toList();
    }

    /** The uOps of each machine instruction. */
    List<Integer> countInstructions(Machine machine, List<String> instructions) throws Unmeasurable {
        Path mca = find(Tool.LLVM_MCA);
        Map<String, Integer> uops =
                ofInstructions.get(machine, instructions, missing -> analyze(mca, machine, missing));
        return instructions.stream().map(uops::get).toList();
    }

    private static List<Integer> analyze(Path mca, Machine machine, List<String> instructions) throws Unmeasurable {
        String comment = machine.target().equals("x86_64") ? "#" : "//";
        StringBuilder regions = new StringBuilder();
        for (String instruction : instructions) {
            regions.append(String.join("\n", comment + " LLVM-MCA-BEGIN", instruction, comment + " LLVM-MCA-END\n"));
        }
        String report = run(mca, machine, regions.toString(), "-iterations=1", "-all-views=false", "-summary-view");
        List<Integer> uops = TOTAL.matcher(report)
                .results()
                .map(total -> Integer.valueOf(total.group(1)))
                .toList();
        if (uops.size() != instructions.size()) {
            throw new Unmeasurable("llvm-mca counted " + uops.size() + " of " + instructions.size() + " instructions");
        }
        return uops;
    }

    private Path find(Tool tool) throws Unmeasurable {
        return tools.find(tool).orElseThrow(() -> new Unmeasurable(tool.command() + " was not found"));
    }

    private static String run(Path program, Machine machine, String input, String... options) throws Unmeasurable {
        List<String> arguments =
                Stream.concat(machine.arguments().stream(), Stream.of(options)).toList();
        ChildProcess.Result result = ChildProcess.run(program, arguments, input, LIMIT);
        if (!result.succeeded()) {
            throw new Unmeasurable(program.getFileName() + ": " + result.failure());
        }
        return result.output();
    }
}
