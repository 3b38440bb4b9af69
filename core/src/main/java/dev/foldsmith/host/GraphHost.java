package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A function in memory as a host. Each of its values gets a name, so that it can be edited like one in text. */
public final class GraphHost {
    public final HostFunction function;

    private final Function source;
    private final Map<String, Value> originals = new HashMap<>();
    private final List<HostBlock> blocks = new ArrayList<>();
    private int order;

    /** The module of a function with loops, which is edited as text. */
    private final String text;

    public GraphHost(Function source, Layout layout) {
        this.source = source;
        this.text = source.hasLoop() ? new Printer(layout).add("src", source).toString() : "";
        if (!text.isEmpty()) {
            this.function =
                    BodyReader.read(new HostModule(text), definition(), 1).orElseThrow();
            return;
        }
        Map<String, Supplier<Attributes>> parameters = new HashMap<>();
        source.parameters().forEach(each -> parameters.put(each.variable().name(), each::attributes));
        Set<String> words = new Pair(source, source, layout)
                .attributes()
                .flatMap(each -> each.others().stream().map(Annotation::name))
                .filter(name -> HostModule.PINNING.contains(name) || name.equals(HostFunction.SWIFT_ERROR))
                .collect(Collectors.toSet());
        Predicate<Annotation> ofFunction = each -> each.kind() == Annotation.Kind.FUNCTION;
        this.function = new HostFunction(
                new HostModule(layout, words),
                "",
                "src",
                source.returnAttributes().keeping(ofFunction.negate()),
                FunctionAttributes.of(
                        source.returnAttributes().keeping(ofFunction).others()),
                parameters);
        Substitution naming = Substitution.each(this::named);
        for (Block block : source.blocks()) {
            blocks.add(new HostBlock(function, block.label()));
            naming.apply(block.instructions());
        }
        function.finish(blocks);
    }

    private String definition() {
        return text.substring(text.indexOf("define "), text.indexOf("\n}\n") + 2);
    }

    /** A host's aliasing metadata is never read. */
    private Value named(Value original, Value rebuilt) {
        String name = original instanceof Variable input ? input.name() : null;
        if (rebuilt instanceof Instruction each) {
            name = each.type().equals(Type.VOID) ? null : function.freshName();
            Instruction plain = each.keeping(annotation -> annotation.kind() != Annotation.Kind.ALIASING);
            function.add(new Statement(name, plain, blocks.getLast(), order++), false);
        }
        if (name == null) {
            return rebuilt;
        }
        originals.put(name, original);
        return Variable.value(name, rebuilt.type());
    }

    /** The given function's value for each name. */
    public Map<String, Value> originals() {
        return originals;
    }

    /** The function after the edits, over the same variables. */
    public Function edited() {
        if (!text.isEmpty()) {
            Declarations module = Declarations.of(text.replace(definition(), function.print()));
            return PairParser.pair(
                            source, FunctionParser.parse(PairParser.named(module, "src"), module), Layout.DEFAULT, 0)
                    .target();
        }
        Map<Value, Value> values = new HashMap<>();
        source.variables().forEach(input -> values.put(Variable.value(input.name(), input.type()), input));
        List<Block> result = new ArrayList<>();
        for (HostBlock block : new ControlFlow(function, blocks.getFirst()).postOrder.reversed()) {
            List<Instruction> instructions = new ArrayList<>();
            for (Statement each : block.statements().toList()) {
                instructions.add((Instruction) Substitution.of(values).apply(requireNonNull(each.instruction())));
                if (each.name != null) {
                    values.put(Variable.value(each.name, instructions.getLast().type()), instructions.getLast());
                }
            }
            result.add(new Block(block.label, instructions));
        }
        return source.withBlocks(result);
    }
}
