package dev.foldsmith.syntax;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Prints functions as a module, with the globals and declarations that they need. Instructions are numbered afresh. */
public final class Printer {
    private final StringBuilder functions = new StringBuilder();
    private final Set<String> target = new LinkedHashSet<>();
    private final Set<String> addressed = new LinkedHashSet<>();
    private final Set<String> globals = new LinkedHashSet<>();
    private final Map<String, String> declarations = new LinkedHashMap<>();

    public Printer(Layout layout) {
        if (!layout.equals(Layout.DEFAULT)) {
            int align = Integer.highestOneBit(layout.pointerBits());
            String index = layout.indexBits() == layout.pointerBits() ? "" : ":" + align + ":" + layout.indexBits();
            target.add("target datalayout = \"%s-p:%d:%d%s\""
                    .formatted(layout.bigEndian() ? "E" : "e", layout.pointerBits(), align, index));
        }
    }

    /** The module of {@code @src} and {@code @tgt}. */
    public static String print(Pair pair) {
        return new Printer(pair.layout())
                .add("src", pair.source())
                .add("tgt", pair.target())
                .toString();
    }

    public Printer add(String name, Function function) {
        Set<String> taken = new HashSet<>();
        Map<Value, String> names = new HashMap<>();
        Map<String, String> labels = new HashMap<>();
        function.variables().forEach(variable -> names.put(variable, fresh(variable.name(), taken)));
        function.blocks()
                .forEach(block -> labels.put(
                        block.label(), fresh(labels.isEmpty() ? Function.ENTRY : "bb" + labels.size(), taken)));
        InstructionPrinter printer = new InstructionPrinter(
                value -> requireNonNull(names.get(value), value::toString), label -> requireNonNull(labels.get(label)));
        String parameters = function.parameters().stream()
                .map(each -> each.variable().type()
                        + (each.variable().constant() ? " immarg " : " ")
                        + InstructionPrinter.attributes(
                                each.attributes(), each.variable().type())
                        + printer.value(each.variable()))
                .collect(joining(", "));
        String returned = InstructionPrinter.attributes(function.returnAttributes(), function.returnType());
        functions.append((functions.isEmpty() ? "" : "\n") + "define " + returned + function.returnType() + " @"
                + InstructionPrinter.quote(name) + "(" + parameters + ")"
                + InstructionPrinter.behaviour(function.returnAttributes()) + " {\n");
        int count = 0;
        for (Instruction instruction : function.instructions()) {
            if (!(instruction.type() instanceof Type.None)) {
                names.put(instruction, fresh("v" + ++count, taken));
            }
        }
        for (Block block : function.blocks()) {
            if (function.blocks().size() > 1) {
                functions.append(labels.get(block.label())).append(":\n");
            }
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() != Op.CARRY) {
                    Instruction written = instruction.op() == Op.PHI ? Loops.whole(instruction, function) : instruction;
                    functions.append(
                            instruction.type() instanceof Type.None ? "  " : "  " + printer.value(instruction) + " = ");
                    functions.append(printer.instruction(written)).append('\n');
                    declare(written, printer);
                }
            }
        }
        functions.append("}\n");
        return this;
    }

    private void declare(Instruction instruction, InstructionPrinter printer) {
        InstructionPrinter.declaration(instruction)
                .ifPresent(
                        declaration -> declarations.putIfAbsent(InstructionPrinter.callee(instruction), declaration));
        if (Builtin.atAnyTypes(instruction).isPresent()
                && Builtin.needsUnix(instruction.names().getFirst())) {
            target.add("target triple = \"x86_64-unknown-linux-gnu\"");
        }
        for (Value operand : instruction.operands()) {
            if (operand instanceof Value.Global global && global.linkage() == Value.Global.Linkage.FUNCTION) {
                addressed.add(global.name());
            } else if (operand instanceof Value.Global global) {
                globals.add(printer.value(global) + " = " + definition(global, printer));
            }
        }
    }

    /** A variable's first contents mean nothing to a function that may run at any time, so zeros stand for them. */
    private static String definition(Value.Global global, InstructionPrinter printer) {
        Value bytes = global.constant();
        String linkage = switch (global.linkage()) {
            case DEFINED -> "";
            case DECLARED, FUNCTION -> "external ";
            case REPLACEABLE -> "weak ";
        };
        boolean hidesContents = linkage.isEmpty() && global.readOnly() && bytes == null;
        String unknown = new Type.Array(global.size(), Type.I8)
                + (global.linkage() == Value.Global.Linkage.DECLARED ? "" : " zeroinitializer");
        return linkage + (global.unnamed() ? "unnamed_addr " : "") + (hidesContents ? "externally_initialized " : "")
                + (global.readOnly() ? "constant " : "global ")
                + (bytes == null || global.size() == 0 ? unknown : printer.typed(bytes)) + ", align " + global.align();
    }

    private static String fresh(String wish, Set<String> taken) {
        String name = wish.chars().allMatch(Character::isDigit) ? "arg" + wish : wish;
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    @Override
    public String toString() {
        String before = Stream.concat(target.stream(), globals.stream()).collect(joining("\n"));
        String after = Stream.concat(
                        declarations.values().stream(),
                        addressed.stream()
                                .filter(name -> !declarations.containsKey(name))
                                .map(name -> "declare void @" + InstructionPrinter.quote(name) + "()"))
                .collect(joining("\n"));
        return (before.isEmpty() ? "" : before + "\n\n") + functions + (after.isEmpty() ? "" : "\n" + after + "\n");
    }
}
