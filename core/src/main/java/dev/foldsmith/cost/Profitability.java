package dev.foldsmith.cost;

import dev.foldsmith.cost.CostOptions.Policy;
import dev.foldsmith.cost.Pricing.Cost;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Judges whether a rule pays: it must with its instance's constants, and must not lose in total over a few others.
 * Threads may share it.
 */
public final class Profitability {
    private static final String TARGETS = "x86_64 and aarch64";
    private static final String COUNTED = "IR instruction count";

    private final Toolchain tools;
    private final UopCounter counter;

    public Profitability(Toolchain tools) {
        this.tools = tools;
        this.counter = new UopCounter(tools);
    }

    /** What is wrong with the target or the CPU, if anything. */
    public Optional<String> problem(CostOptions options) {
        try {
            Machine machine = machine(options);
            if (!options.cpu().isEmpty()
                    && tools.find(Tool.LLC).isPresent()
                    && tools.find(Tool.LLVM_MCA).isPresent()) {
                counter.count(machine, List.of(Function.returning(List.of(), List.of(), Literal.TRUE)));
            }
            return Optional.empty();
        } catch (Unmeasurable e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    /** Judges concrete pairs, with one run of the tools for all of them. */
    public List<Pricing> judge(List<Pair> pairs, CostOptions options) {
        List<Rule> rules =
                pairs.stream().map(pair -> Rule.of(Claim.of(pair), Map.of())).toList();
        measureAhead(rules, options);
        return rules.stream().map(rule -> judge(rule, options)).toList();
    }

    /** Measures the rules with one run of the tools, whose start costs more than a function does. */
    public void measureAhead(List<Rule> rules, CostOptions options) {
        if (options.policy() == Policy.IR) {
            return;
        }
        try {
            counter.count(
                    machine(options),
                    rules.stream()
                            .filter(rule -> !namesSymbols(rule.pair()))
                            .flatMap(rule -> functions(rule, options).stream())
                            .toList());
        } catch (Unmeasurable _) {
            // Each pair's own pricing names the cause.
        }
    }

    /** Such a pair can share no module with another, which may declare the same name otherwise. */
    private static boolean namesSymbols(Pair pair) {
        return pair.has(Op.CALL)
                || !Graph.all(Value.Global.class, pair.instructions()).isEmpty();
    }

    /** A source and its target in turn, first with the instance's constants. */
    private static List<Function> functions(Rule rule, CostOptions options) {
        Bindings bindings = new Bindings(rule);
        List<Pair> pairs = new ArrayList<>(List.of(bindings.own()));
        if (options.policy() != Policy.OFF && !onlyRemoves(rule.pair())) {
            pairs.addAll(bindings.samples());
        }
        List<Function> functions = new ArrayList<>();
        pairs.forEach(pair -> functions.addAll(List.of(pair.source(), pair.target())));
        return functions;
    }

    public Pricing judge(Rule rule, CostOptions options) {
        List<Function> functions = functions(rule, options);
        if (options.policy() == Policy.IR) {
            return counted(functions, COUNTED, Policy.IR);
        }
        try {
            Machine machine = machine(options);
            List<Integer> uops = counter.count(machine, functions);
            Cost before = new Cost(uops.get(0), functions.get(0).size());
            Cost after = new Cost(uops.get(1), functions.get(1).size());
            return pricing(
                    before,
                    after,
                    "llvm-mca, " + machine + Iterations.remark(functions.getFirst()),
                    objection(uops, "uOps", functions, options.policy()));
        } catch (Unmeasurable e) {
            return counted(functions, COUNTED + ", because " + e.getMessage(), options.policy());
        }
    }

    /** The uOps of each machine instruction on the options' target, unless they cannot be measured. */
    public Optional<List<Integer>> uops(List<String> instructions, CostOptions options) {
        try {
            return Optional.of(counter.countInstructions(machine(options), instructions));
        } catch (Unmeasurable _) {
            return Optional.empty();
        }
    }

    /** Judges two sequences of machine instructions for the options' target. */
    public Pricing judge(List<String> source, List<String> target, CostOptions options) {
        String model = "instruction count";
        try {
            if (options.policy() != Policy.IR) {
                Machine machine = machine(options);
                List<Integer> each = counter.countInstructions(
                        machine, Stream.concat(source.stream(), target.stream()).toList());
                List<Integer> uops = Stream.of(each.subList(0, source.size()), each.subList(source.size(), each.size()))
                        .map(side -> side.stream().reduce(0, Integer::sum))
                        .toList();
                boolean longer = target.size() > source.size();
                return pricing(
                        new Cost(uops.get(0), source.size()),
                        new Cost(uops.get(1), target.size()),
                        "llvm-mca, " + machine,
                        objection(uops, "uOps", longer ? "more instructions" : "", options.policy()));
            }
        } catch (Unmeasurable e) {
            model += ", because " + e.getMessage();
        }
        return pricing(
                new Cost(null, source.size()),
                new Cost(null, target.size()),
                model,
                objection(List.of(source.size(), target.size()), "instructions", "", options.policy()));
    }

    private static Pricing counted(List<Function> functions, String model, Policy policy) {
        List<Integer> sizes = functions.stream().map(Function::size).toList();
        Cost before = new Cost(null, sizes.get(0));
        Cost after = new Cost(null, sizes.get(1));
        return pricing(
                before,
                after,
                model + Iterations.remark(functions.getFirst()),
                objection(
                        functions.stream().map(Iterations::instructionsRun).toList(),
                        "instructions",
                        functions,
                        policy));
    }

    private static Machine machine(CostOptions options) throws Unmeasurable {
        return Machine.of(options)
                .orElseThrow(() -> new Unmeasurable(
                        "the target '" + options.target() + "' is unknown: the targets are " + TARGETS));
    }

    private static Pricing pricing(Cost before, Cost after, String model, String objection) {
        return new Pricing(before, after, model, objection.isEmpty(), objection);
    }

    /** Whether the target is a constant, an input or a part of the source, which no choice of constants makes dearer. */
    private static boolean onlyRemoves(Pair pair) {
        Pair shared = pair.map(new Numbering()::share);
        return !pair.target().writesMemory()
                && shared.target()
                        .result()
                        .filter(result -> result.isConstant()
                                || result instanceof Variable
                                || shared.source().has(result::equals))
                        .isPresent();
    }

    /** Why the rule does not pay, or nothing. The costs alternate source and target, the instance's first. */
    private static String objection(List<Integer> costs, String unit, List<Function> functions, Policy policy) {
        Function before = functions.get(0);
        Function after = functions.get(1);
        boolean longer = after.size() > before.size() && calls(after) >= calls(before);
        return objection(
                costs, unit, longer ? after.size() + " IR instructions, the source " + before.size() : "", policy);
    }

    /** LangRef lets any back end make {@code frem} a call. One call fewer is worth more instructions, also where llc expands it. */
    private static int calls(Function function) {
        return function.instructions(each -> each.op() == Op.CALL || each.op() == Op.FREM)
                .size();
    }

    /** The excess is what the target has that loses a tie, or empty. */
    private static String objection(List<Integer> costs, String unit, String excess, Policy policy) {
        int source = costs.get(0);
        int target = costs.get(1);
        int loss = 0;
        for (int i = 2; i < costs.size(); i += 2) {
            loss += costs.get(i + 1) - costs.get(i);
        }
        if (policy == Policy.OFF) {
            return "";
        } else if (target > source) {
            return "the target costs " + target + " " + unit + ", the source " + source;
        } else if (target == source && policy == Policy.STRICT) {
            return "both cost " + source + " " + unit + ", and the strict policy asks for fewer";
        } else if (target == source && !excess.isEmpty()) {
            return "both cost " + source + " " + unit + ", but the target has " + excess;
        }
        return loss > 0 ? "with other constants the target costs " + loss + " " + unit + " more in total" : "";
    }
}
