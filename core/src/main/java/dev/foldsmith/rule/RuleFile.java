package dev.foldsmith.rule;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.InstructionPrinter;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.OperandParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.syntax.Token;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code .rule} format: comment lines {@code ; key: value}, then the functions {@code @pre}, {@code @src} and {@code @tgt}. */
public final class RuleFile {
    private static final int VERSION = 1;
    private static final Pattern FIELD = Pattern.compile("(?m)^\\W*; ([a-z-]+):[ \\t]*(.*?)\\s*?$");

    private RuleFile() {}

    static String print(Rule rule) {
        Evidence evidence = rule.evidence();
        InstructionPrinter literals = new InstructionPrinter(_ -> "", label -> label);
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("foldsmith-rule", String.valueOf(VERSION));
        fields.put("instance-widths", rule.instanceWidths().toString());
        fields.put(
                "instance-constants",
                new TreeMap<>(rule.binding())
                        .entrySet().stream()
                                .map(entry -> entry.getKey() + " = " + literals.typed(entry.getValue()))
                                .collect(joining(", ")));
        fields.put("proved", evidence.describeWidths());
        fields.put("prover", evidence.prover());
        fields.put("alive-tv", evidence.confirmation().name().toLowerCase(Locale.ROOT));
        fields.put("undef", evidence.freeze() ? "freeze" : "proved");
        fields.put("assumes", String.join("; ", rule.assumptions()));
        fields.put(
                "widths",
                rule.widthConditions().stream().map(WidthCondition::toString).collect(joining(" && ")));
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> "; " + field.getKey() + ": " + field.getValue() + "\n")
                .collect(joining("", "", "\n" + body(rule)));
    }

    /** The functions alone. */
    static String body(Rule rule) {
        Printer printer = new Printer(rule.pair().layout());
        if (!rule.conditions().isEmpty()) {
            List<Instruction> assumes =
                    rule.conditions().stream().map(Instruction::assume).toList();
            printer.add(
                    "pre",
                    Function.returning(
                            rule.source().variables().stream()
                                    .map(Parameter::of)
                                    .toList(),
                            assumes,
                            Literal.TRUE));
        }
        return printer.add("src", rule.source()).add("tgt", rule.target()).toString();
    }

    /** Reads a rule file. Unknown fields are ignored, and a rule without {@code proved} is proved nowhere. */
    public static Rule parse(String text) {
        Map<String, String> fields = new HashMap<>();
        FIELD.matcher(text).results().forEach(field -> fields.putIfAbsent(field.group(1), field.group(2)));
        String version = fields.get("foldsmith-rule");
        if (version == null) {
            throw Refusal.malformed(1, "not a rule file: it has no line '; foldsmith-rule: " + VERSION + "'");
        } else if (!version.equals(String.valueOf(VERSION))) {
            throw Refusal.unsupported(1, "version " + version + " of the rule format");
        }
        Declarations module = Declarations.of(text);
        Pair pair = PairParser.parse(module, PairParser.named(module, "src"), PairParser.named(module, "tgt"));
        Evidence evidence = new Evidence(
                Evidence.parseWidths(fields.getOrDefault("proved", "")),
                !"proved".equals(fields.get("undef")),
                fields.getOrDefault("prover", ""),
                Arrays.stream(Evidence.Confirmation.values())
                        .filter(each -> each.name().equalsIgnoreCase(fields.get("alive-tv")))
                        .findFirst()
                        .orElse(Evidence.Confirmation.UNCHECKED));
        List<WidthCondition> widthConditions = Pattern.compile("&&")
                .splitAsStream(fields.getOrDefault("widths", ""))
                .filter(part -> !part.isBlank())
                .map(WidthCondition::parse)
                .toList();
        return checked(new Rule(
                pair,
                conditions(module, pair),
                widthConditions,
                Widths.parse(fields.getOrDefault("instance-widths", "")),
                binding(fields.getOrDefault("instance-constants", ""), module),
                evidence));
    }

    private static Rule checked(Rule rule) {
        Set<String> needed = new TreeSet<>();
        rule.claim().substitute(Substitution.ofTypes(type -> {
            if (type instanceof Type.Var(String name)) {
                needed.add(name);
            }
            return type;
        }));
        rule.widthConditions().forEach(condition -> needed.addAll(List.of(condition.left(), condition.right())));
        needed.remove("");
        for (Widths widths : Stream.concat(Stream.of(rule.instanceWidths()), rule.evidence().proved().stream())
                .toList()) {
            for (String name : needed) {
                Type type = widths.types().get(name);
                if (!(name.startsWith("P") ? type instanceof Type.Fp : type instanceof Type.Int)) {
                    throw Refusal.malformed(0, "the widths '" + widths + "' give no type to " + name);
                }
            }
        }
        return rule;
    }

    private static List<Value> conditions(Declarations module, Pair pair) {
        return module.definitions().stream()
                .filter(definition -> definition.name().equals("pre"))
                .findFirst()
                .map(definition -> {
                    Function pre = FunctionParser.parse(definition, module);
                    boolean pure = pre.instructions().stream()
                            .allMatch(each -> each.op().isPure() || each.op() == Op.ASSUME || each.op() == Op.RET);
                    if (!pure || !pre.variables().equals(pair.source().variables())) {
                        throw Refusal.malformed(
                                definition.line(),
                                "@pre must have the parameters of @src, and only arithmetic and assumes");
                    }
                    return pre.assumes().stream()
                            .map(assume -> assume.operand(0))
                            .toList();
                })
                .orElse(List.of());
    }

    private static Map<String, Literal> binding(String text, Declarations module) {
        Map<String, Literal> binding = new TreeMap<>();
        Cursor in = new Cursor(Lexer.tokens(text, 0));
        while (!in.at(Token.Kind.END)) {
            String name = in.take(Token.Kind.WORD, "a constant's name");
            in.expect("=");
            if (!(new OperandParser(in, module).typedValue() instanceof Literal literal)) {
                throw in.malformed("the value of " + name + " must be a literal");
            }
            binding.put(name, literal);
            in.accept(",");
        }
        return binding;
    }
}
