package dev.foldsmith.export;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.InstructionPrinter;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Prover;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes test cases as a lit test, with the CHECK lines that FileCheck holds the plugin's output against. */
final class LitFile {
    private static final String HEADER = """
            ; Written by Foldsmith. %plugin is the plugin that is exported from the same rules.
            ; RUN: opt -load-pass-plugin=%plugin -passes=foldsmith -S %s | FileCheck %s
            """;
    private static final Pattern PLACEHOLDER = Pattern.compile("%#(\\d+)|%\"#(\\d+)\"");

    private LitFile() {}

    static String of(List<Fold> folds, Prover prover) {
        StringBuilder out = new StringBuilder(HEADER);
        Set<String> declarations = new TreeSet<>();
        for (Fold fold : folds) {
            out.append("\n; ").append(comment(Fold.summaryOf(fold.rule))).append('\n');
            for (LitCases.Case each : LitCases.of(fold, prover)) {
                String name = fold.name() + "_" + each.name();
                Substitution plain = withPlainNames(each.before());
                List<String> lines = new Printer(Layout.DEFAULT)
                        .add(name, plain.apply(each.before()))
                        .toString()
                        .lines()
                        .filter(line -> !line.isEmpty())
                        .toList();
                out.append("\n; ").append(comment(each.remark())).append('\n');
                String opening = folds.size() > 1 ? "\"foldsmith-only\"=\"" + fold.name() + "\" {" : "{";
                out.append(lines.getFirst().replaceFirst("\\{$", opening)).append('\n');
                out.append("; CHECK-LABEL: @" + name + "(\n").append(checks(plain.apply(each.after()), each.exact()));
                lines.stream().skip(1).forEach(line -> {
                    if (line.startsWith("declare")) {
                        declarations.add(line);
                    } else {
                        out.append(line).append('\n');
                    }
                });
            }
        }
        return out + (declarations.isEmpty() ? "" : "\n" + String.join("\n", declarations) + "\n");
    }

    /** A name in a rule must not become a directive of lit or FileCheck. */
    private static String comment(String text) {
        return text.replaceAll("(?<=[A-Z}])([:.])", " $1");
    }

    private static Substitution withPlainNames(Function function) {
        Map<Variable, Variable> renamed = new HashMap<>();
        function.variables()
                .forEach(input -> renamed.put(
                        input, Variable.value(Names.input(renamed.size()).toLowerCase(Locale.ROOT), input.type())));
        return Substitution.of(renamed);
    }

    private static String checks(Function after, boolean exact) {
        List<String> texts = new ArrayList<>();
        Map<Value, String> captures = new HashMap<>();
        InstructionPrinter printer = new InstructionPrinter(value -> ((Variable) value).name(), label -> label);
        StringBuilder out = new StringBuilder();
        for (Instruction instruction : after.instructions()) {
            List<Value> operands = new ArrayList<>();
            for (Value operand : instruction.operands()) {
                texts.add(
                        !exact
                                ? "{{.*}}"
                                : operand.isConstant() ? constant(operand, printer) : capture(operand, captures));
                operands.add(Variable.value("#" + (texts.size() - 1), operand.type()));
            }
            String line = PLACEHOLDER
                    .matcher(printer.instruction(instruction.withOperands(operands)))
                    .replaceAll(found -> Matcher.quoteReplacement(texts.get(Integer.parseInt(found.group(2)))));
            out.append("; CHECK-NEXT:    ")
                    .append(instruction.type().equals(Type.VOID) ? "" : capture(instruction, captures) + " = ")
                    .append(line)
                    .append('\n');
        }
        return out.toString();
    }

    /** Defines a FileCheck variable at a value's first mention. An input is known by its own name. */
    private static String capture(Value value, Map<Value, String> captures) {
        if (value instanceof Variable input) {
            return "%" + input.name();
        }
        boolean first = !captures.containsKey(value);
        return "[[" + captures.computeIfAbsent(value, _ -> "T" + (captures.size() + 1)) + (first ? ":%.*]]" : "]]");
    }

    /** A constant as LLVM prints it. */
    private static String constant(Value value, InstructionPrinter printer) {
        if (value instanceof Value.Aggregate vector && vector.elements().getFirst() instanceof Literal lane) {
            return lane.value().signum() == 0
                    ? "zeroinitializer"
                    : "splat (" + lane.type() + " " + constant(lane, printer) + ")";
        }
        if (!(value instanceof Literal literal && literal.type().isFloat())) {
            return printer.value(value);
        } else if (literal.type().bits() == 16) {
            return "0x%s%04X".formatted(literal.type().equals(Type.HALF) ? "H" : "R", literal.bits());
        }
        // A double is formatted from its shortest digits, and LLVM rounds the exact value.
        String digits = Double.isFinite(literal.real()) && literal.real() != 0
                ? String.format(Locale.ROOT, "%.5e", new BigDecimal(literal.real()))
                : String.format(Locale.ROOT, "%.5e", literal.real());
        String decimal = digits.replace("e", "0e");
        return Double.isFinite(literal.real()) && Double.parseDouble(decimal) == literal.real()
                ? decimal
                : "0x%X".formatted(literal.value().longValue());
    }
}
