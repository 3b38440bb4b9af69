package dev.foldsmith.input;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.AdmittedWidths;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the old Alive language, and instructions without types, which are a part of it. It is written out in the infix
 * notation, whose reader infers the types. A precondition becomes assumes in the source.
 */
final class AliveFragment {
    /** Reports that name no type most often mean an int. */
    private static final List<Integer> LIKELY_WIDTHS = List.of(32, 64, 16, 8, 128);

    private static final Pattern CAST = Pattern.compile("\\b(?:[sz]ext|trunc)\\b");
    private static final Pattern STATED_WIDTH = Pattern.compile("(?<![%\\w])i(?!1\\b)(\\d++)\\b");
    private static final Pattern WIDTH_CONDITION =
            Pattern.compile("width\\(([^()]++)\\) ?u?([<>]=?|[=!]=) ?(?:(\\d++)|width\\(([^()]++)\\))");

    private final List<FragmentLine> text = new ArrayList<>();
    private final List<String> widthConditions = new ArrayList<>();
    private final AliveExpressions expressions;

    private AliveFragment(Fragment fragment) {
        String all = Stream.concat(fragment.source().stream(), fragment.target().stream())
                .map(FragmentLine::body)
                .collect(Collectors.joining(" "));
        Matcher stated = STATED_WIDTH.matcher(all);
        this.expressions = new AliveExpressions(CAST.matcher(all).find() ? "" : stated.find() ? stated.group(1) : "W");
    }

    static Pair read(Fragment fragment) {
        AliveFragment writer = new AliveFragment(fragment);
        int line = fragment.source().getFirst().line();
        writer.side(fragment.source(), fragment.conditions());
        writer.text.add(new FragmentLine("", "=>", fragment.target().getLast().line()));
        writer.side(fragment.target(), List.of());
        writer.text.addFirst(new FragmentLine(
                "", writer.widthConditions.isEmpty() ? "" : String.join(" && ", writer.widthConditions) + " |=", line));
        Pair pair = instance(writer.rule()).map(Function::withoutDeadCode);
        Map<Variable, Variable> named = new HashMap<>();
        pair.source()
                .variables()
                .forEach(variable -> named.put(
                        variable,
                        new Variable(
                                writer.expressions.restored(variable.name()).replaceAll("^%\"?|\"$", ""),
                                variable.type(),
                                variable.constant())));
        return Fitness.reprinted(pair.map(Substitution.of(named)::apply), line);
    }

    private Rule rule() {
        try {
            return InfixReader.read(text.stream().map(FragmentLine::body).collect(Collectors.joining("\n")));
        } catch (Refusal refusal) {
            throw FragmentLine.located(
                    refusal,
                    text,
                    expressions
                            .restored(refusal.reason())
                            .replaceFirst("^column \\d+: ", "")
                            .replace(" in infix notation", " without types"));
        }
    }

    private void side(List<FragmentLine> steps, List<FragmentLine> conditions) {
        text.add(new FragmentLine("", "{", steps.getFirst().line()));
        String result = "";
        for (FragmentLine step : steps) {
            if (step.body().contains("@llvm.assume")) {
                write(step, () -> expressions.instruction(step));
            } else {
                String name = expressions.name(step.name().isEmpty() ? "%returned.value" : step.name());
                write(step, () -> name + " = " + expressions.instruction(step));
                result = name;
            }
        }
        for (FragmentLine condition : conditions) {
            List<String> conjuncts = condition.body().contains("||")
                    ? List.of(condition.body())
                    : AliveExpressions.split(condition.body(), "&&");
            conjuncts.forEach(conjunct -> write(condition, () -> condition(conjunct)));
        }
        text.add(new FragmentLine("", result + "}", steps.getLast().line()));
    }

    private void write(FragmentLine step, Supplier<String> statement) {
        try {
            String written = statement.get();
            text.add(new FragmentLine(
                    "", expressions.takeTypings() + (written.isEmpty() ? "" : written + ";"), step.line()));
        } catch (Refusal refusal) {
            throw new Refusal(refusal.kind(), step.line(), refusal.reason());
        }
    }

    /** A count of uses is no fact about values, and a condition on widths only chooses the instance's. */
    private String condition(String conjunct) {
        Matcher widths = WIDTH_CONDITION.matcher(conjunct);
        if (widths.matches() && expressions.width(widths.group(1)).startsWith("W")) {
            widthConditions.add(expressions.width(widths.group(1))
                    + widths.group(2)
                    + (widths.group(3) == null ? expressions.width(widths.group(4)) : widths.group(3)));
            return "";
        }
        return conjunct.matches("hasOneUse\\([^()]*+\\)") ? "" : "assume(" + expressions.expression(conjunct) + ")";
    }

    private static Pair instance(Rule rule) {
        List<Integer> sizes = Stream.concat(LIKELY_WIDTHS.stream(), AdmittedWidths.sizesNearBounds(rule).stream())
                .distinct()
                .toList();
        return AdmittedWidths.combinations(rule, sizes, List.of(Type.FLOAT, Type.DOUBLE, Type.HALF)).stream()
                .filter(widths -> rule.pair().instructions().stream().allMatch(each -> hasRoom(each, widths)))
                .flatMap(widths -> rule.at(widths).stream())
                .findFirst()
                .orElseGet(rule::atInstance)
                .pair();
    }

    /** Whether the instruction's literals fit these widths, and do not shift all bits out. */
    private static boolean hasRoom(Instruction instruction, Widths widths) {
        boolean shifts = Set.of(Op.SHL, Op.LSHR, Op.ASHR).contains(instruction.op());
        return IntStream.range(0, instruction.operands().size())
                .allMatch(i -> !(instruction.operand(i) instanceof Literal literal
                                && widths.resolve(literal.type()) instanceof Type.Int(int width))
                        || ((shifts && i == 1)
                                ? literal.value().compareTo(BigInteger.valueOf(width)) < 0
                                : literal.value().bitLength() <= width));
    }
}
