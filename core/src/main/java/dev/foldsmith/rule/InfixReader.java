package dev.foldsmith.rule;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.InfixExpressions.Typed;
import dev.foldsmith.rule.InfixParser.Form;
import dev.foldsmith.rule.InfixParser.Node;
import dev.foldsmith.rule.InfixParser.Syntax;
import dev.foldsmith.rule.InfixTypes.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@link Infix} prints of a rule on scalar integers and floats, and what people write like it. */
public final class InfixReader {
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^[\\h\\uFEFF]*(?:;|#|//).*");

    /** LLVM's and Alive2's functions, bare instructions, Markdown's fences, and bitcode. */
    private static final Pattern OTHER_FORMAT =
            Pattern.compile("(?m)\\bdefine\\b|^\\h*%[\\w.]+\\h*[:=]|^\\h*store\\h.*%|```|\\x00");

    private static final Pattern CONSTANT = Pattern.compile("C\\d*");
    private static final Pattern WIDTH_COMPARISON =
            Pattern.compile("([WP]\\d?)([<>]=?|[=!]=)((?:\\d{1,4}\\*)?[WP]\\d?(?:[-+]\\d{1,4})?|\\d{1,4})");
    private static final Pattern WIDTH_MULTIPLE = Pattern.compile("([WP]\\d?)%(\\d{1,4})==0");
    private static final Pattern WIDTH_POWER =
            Pattern.compile(ConditionWord.POWER_OF_TWO.spelling() + "\\(([WP]\\d?)\\)");

    private final InfixTypes types = new InfixTypes();
    private final Map<String, Typed> variables = new LinkedHashMap<>();
    private final Set<String> noundef = new HashSet<>();
    private final List<WidthCondition> widthConditions = new ArrayList<>();

    private InfixReader() {}

    /** Whether the text has an arrow, and is in none of the other formats that may have one. */
    public static boolean isInfix(String text) {
        if (!text.contains("=>")) {
            return false;
        }
        String code = COMMENT_LINE.matcher(text).replaceAll("");
        return code.contains("=>") && !OTHER_FORMAT.matcher(code).find();
    }

    /** The rule, unproved. A refusal names the line and the column. */
    public static Rule read(String text) {
        return new InfixReader().rule(InfixParser.parse(text));
    }

    /** One expression, all of whose names are symbolic constants of the given type. */
    public static Value constant(String text, Type type) {
        InfixTypes types = new InfixTypes();
        Typed typed = new InfixExpressions(
                        types, name -> new Typed(types.of(name, type), () -> Variable.symbol(name.text(), type)))
                .read(InfixParser.parse(text + " => 0").source().getLast());
        types.solve();
        return typed.value();
    }

    private Rule rule(Syntax syntax) {
        List<Typed> source = side(syntax.source(), new InfixExpressions(types, this::declared));
        List<Typed> typedConditions = conditions(syntax.conditions());
        List<Typed> target = side(syntax.target(), new InfixExpressions(types, this::known));
        types.unify(syntax.arrow(), source.getLast().slot(), target.getLast().slot());
        types.solve();

        List<Parameter> parameters = variables.values().stream()
                .map(each -> (Variable) each.value())
                .map(each -> new Parameter(each, noundef.contains(each.name()) ? Attributes.NOUNDEF : Attributes.NONE))
                .toList();
        Pair pair = new Pair(function(parameters, source), function(parameters, target), Layout.DEFAULT);
        List<Value> conditions = typedConditions.stream().map(Typed::value).toList();
        if (!Graph.instructions(conditions).stream().allMatch(each -> each.op().isPure())) {
            throw syntax.conditions().getFirst().token().malformed("a condition cannot freeze a value");
        }
        if (conditions.stream().anyMatch(each -> Graph.variables(List.of(each)).isEmpty())) {
            throw syntax.conditions()
                    .getFirst()
                    .token()
                    .malformed("a condition on widths alone would wrap at small ones: write it as in W <= 64");
        }
        return AdmittedWidths.instantiate(
                new Rule(
                        pair,
                        conditions,
                        widthConditions,
                        AdmittedWidths.any(pair, conditions),
                        Map.of(),
                        Evidence.NONE),
                "check its casts and its conditions on widths");
    }

    private static List<Typed> side(List<Node> statements, InfixExpressions expressions) {
        if (InfixExpressions.isAssume(statements.getLast())) {
            throw statements.getLast().token().malformed("the last statement must be the result");
        }
        return statements.stream().map(expressions::statement).toList();
    }

    /** A statement that nothing reads stays, since it may be undefined. */
    private static Function function(List<Parameter> parameters, List<Typed> statements) {
        List<Value> values = statements.stream().map(Typed::value).toList();
        return Function.returning(
                parameters,
                values.stream()
                        .filter(Instruction.class::isInstance)
                        .map(Instruction.class::cast)
                        .toList(),
                values.getLast());
    }

    /** The conditions on values and constants. Those on widths, and promises, are noted. */
    private List<Typed> conditions(List<Node> conjuncts) {
        InfixExpressions expressions = new InfixExpressions(types, this::declared);
        List<Typed> conditions = new ArrayList<>();
        for (Node conjunct : conjuncts) {
            Optional<WidthCondition> onWidths = widthCondition(conjunct.spelling());
            if (onWidths.isPresent()) {
                onWidths.get().variables().forEach(types::variable);
                widthConditions.add(onWidths.get());
            } else if (conjunct.form() != Form.PROMISE) {
                conditions.add(expressions.truth(conjunct.token(), expressions.read(conjunct)));
            }
        }
        conjuncts.stream().filter(each -> each.form() == Form.PROMISE).forEach(this::promise);
        return conditions;
    }

    private void promise(Node promise) {
        InfixToken name = promise.operands().getFirst().token();
        if (promise.operands().getFirst().form() != Form.ATOM) {
            throw name.malformed("'is' must follow a name");
        }
        Slot slot = known(name).slot();
        if (promise.token().is("noundef")) {
            noundef.add(name.text());
        } else {
            types.unify(promise.token(), slot, types.of(promise.token(), types.named(promise.token())));
        }
    }

    private static Optional<WidthCondition> widthCondition(String text) {
        Matcher multiple = WIDTH_MULTIPLE.matcher(text);
        Matcher power = WIDTH_POWER.matcher(text);
        Matcher comparison = WIDTH_COMPARISON.matcher(text);
        if (multiple.matches()) {
            return Optional.of(WidthCondition.parse(multiple.group(1) + "%=" + multiple.group(2)));
        } else if (power.matches()) {
            return Optional.of(WidthCondition.parse(power.group(1) + "^=2"));
        } else if (!comparison.matches()) {
            return Optional.empty();
        }
        String operator = comparison.group(2);
        int strictly = operator.equals(">") ? 1 : operator.equals("<") ? -1 : 0;
        WidthCondition weak =
                WidthCondition.parse(comparison.group(1) + operator.charAt(0) + "=" + comparison.group(3));
        return Optional.of(new WidthCondition(
                weak.left(), weak.operator(), weak.factor(), weak.right(), weak.offset() + strictly));
    }

    private Typed declared(InfixToken name) {
        return variables.computeIfAbsent(name.text(), text -> {
            Slot slot = types.fresh(name, InfixTypes.Sort.ANY);
            return new Typed(
                    slot,
                    () -> new Variable(text, slot.type(), CONSTANT.matcher(text).matches()));
        });
    }

    private Typed known(InfixToken name) {
        Typed variable = variables.get(name.text());
        if (variable == null) {
            throw name.malformed(name + " is in neither the source nor a condition");
        }
        return variable;
    }
}
