package dev.foldsmith.rule;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The {@code .rule} format. A rule is comment lines {@code ; key: value}, then the functions {@code @pre}, {@code @src} and
 * {@code @tgt}. A family is one such section for each member.
 */
public final class RuleFile {
    private static final int VERSION = 1;

    /** Only a file of several sections says so, so that a reader of version 1 refuses it and still opens a single rule. */
    private static final int FAMILY_VERSION = 2;

    private static final String VERSION_FIELD = "foldsmith-rule";
    private static final Pattern FIELD = Pattern.compile("(?m)^[^\\w\\n]*;\\h*([a-z-]+)\\h*:(.*)$");
    private static final Pattern DEFINITION = Pattern.compile("(?m)^\\h*define\\b");
    private static final Pattern LONE_RETURN = Pattern.compile("\\r(?!\\n)");
    private static final Pattern BLANKS = Pattern.compile("\\h+");

    private RuleFile() {}

    /** Whether the text presents itself as a rule file, of any version. */
    public static boolean isRule(String text) {
        return text.contains(VERSION_FIELD) && fields(text).containsKey(VERSION_FIELD);
    }

    static String print(Rule rule) {
        return print(rule, VERSION);
    }

    static String print(Family family) {
        int version = version(family);
        return family.members().stream().map(member -> print(member, version)).collect(joining("\n"));
    }

    private static int version(Family family) {
        return family.relatives().isEmpty() ? VERSION : FAMILY_VERSION;
    }

    private static String print(Rule rule, int version) {
        String body = body(rule);
        return lines(header(rule, body, version), "\n") + "\n" + body;
    }

    /** A family's file with the fields of the same members as they are now proved. Functions and comments stay as they are. */
    public static String revised(String file, Family proved) {
        List<String> sections = sections(withLineFeeds(file));
        return IntStream.range(0, sections.size())
                .mapToObj(i -> revised(sections.get(i), proved.members().get(i), version(proved)))
                .collect(joining());
    }

    private static String revised(String text, Rule proved, int version) {
        Map<String, String> header = header(proved, text, version);
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        StringBuilder revised = new StringBuilder();
        for (String line : text.split("(?<=\n)", -1)) {
            Matcher field = FIELD.matcher(line);
            if (!field.lookingAt() || !header.containsKey(field.group(1))) {
                revised.append(line);
            } else if (field.group(1).equals(VERSION_FIELD)) {
                revised.append(lines(header, newline));
            }
        }
        return revised.toString();
    }

    /** Stale claims are written as they were read, without a seal, so that they stay stale. */
    private static Map<String, String> header(Rule rule, String body, int version) {
        Evidence evidence = rule.evidence().claimed();
        boolean sealed = !rule.evidence().isStale() && !evidence.equals(Evidence.NONE);
        InstructionPrinter literals = new InstructionPrinter(_ -> "", label -> label);
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put(VERSION_FIELD, String.valueOf(version));
        fields.put("instance-widths", rule.instanceWidths().toString());
        fields.put(
                "instance-constants",
                new TreeMap<>(rule.binding())
                        .entrySet().stream()
                                .map(entry -> entry.getKey() + " = " + literals.typed(entry.getValue()))
                                .collect(joining(", ")));
        fields.put("proved", evidence.describeWidths());
        fields.put(
                "every-width",
                evidence.everyWidth() == null ? "" : evidence.everyWidth().label());
        fields.put("prover", evidence.prover());
        fields.put("alive-tv", evidence.confirmation().name().toLowerCase(Locale.ROOT));
        fields.put("undef", evidence.freeze() ? "freeze" : "proved");
        fields.put("assumes", String.join("; ", rule.assumptions()));
        fields.put(
                "widths",
                rule.widthConditions().stream().map(WidthCondition::toString).collect(joining(" && ")));
        fields.put("seal", sealed ? Seal.of(rule, Lexer.tokens(body, 1)) : "");
        return fields;
    }

    private static String lines(Map<String, String> fields, String newline) {
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> "; " + field.getKey() + ": " + field.getValue() + newline)
                .collect(joining());
    }

    /** The functions alone. */
    public static String body(Rule rule) {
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

    static Rule parse(String file) {
        Family family = parseFamily(file);
        if (!family.relatives().isEmpty()) {
            throw Refusal.unsupported(1, "a family of rules, where one rule is expected");
        }
        return family.lead();
    }

    static Family parseFamily(String file) {
        List<Rule> members = new ArrayList<>();
        int line = 1;
        for (String section : sections(withLineFeeds(file))) {
            members.add(parse(section, line));
            line += (int) section.chars().filter(each -> each == '\n').count();
        }
        return new Family(members);
    }

    /** A section ends at the next version line that follows a function. */
    private static List<String> sections(String text) {
        List<Integer> versionLines = FIELD.matcher(text)
                .results()
                .filter(field -> field.group(1).equals(VERSION_FIELD))
                .map(MatchResult::start)
                .skip(1)
                .toList();
        List<String> sections = new ArrayList<>();
        int start = 0;
        for (int end : versionLines) {
            if (DEFINITION.matcher(text).region(start, end).find()) {
                sections.add(text.substring(start, end));
                start = end;
            }
        }
        sections.add(text.substring(start));
        return sections;
    }

    /** Unknown fields are ignored. A rule is proved nowhere unless it has {@code proved} and a seal that fits. */
    private static Rule parse(String text, int line) {
        Map<String, String> fields = fields(text);
        String version = fields.get(VERSION_FIELD);
        if (version == null) {
            throw Refusal.malformed(line, "not a rule file: it has no line '; foldsmith-rule: " + VERSION + "'");
        } else if (!version.equals(String.valueOf(VERSION)) && !version.equals(String.valueOf(FAMILY_VERSION))) {
            throw Refusal.unsupported(line, "version " + version + " of the rule format");
        }
        List<Token> tokens = Lexer.tokens(text, line);
        Declarations module = new Declarations(tokens);
        module.definitions().stream()
                .filter(definition -> definition.name().equals("src"))
                .skip(1)
                .findFirst()
                .ifPresent(second -> {
                    throw Refusal.malformed(
                            second.line(),
                            "a second @src: each member starts with a line '; foldsmith-rule: " + FAMILY_VERSION + "'");
                });
        Pair pair = PairParser.parse(module, PairParser.named(module, "src"), PairParser.named(module, "tgt"));
        List<WidthCondition> widthConditions = Pattern.compile("&&")
                .splitAsStream(fields.getOrDefault("widths", ""))
                .filter(part -> !part.isBlank())
                .map(WidthCondition::parse)
                .toList();
        List<Value> conditions = conditions(module, pair);
        Widths stated = Widths.parse(fields.getOrDefault("instance-widths", ""));
        Rule rule = new Rule(
                pair,
                conditions,
                widthConditions,
                stated.types().isEmpty() ? AdmittedWidths.any(pair, conditions) : stated,
                binding(fields.getOrDefault("instance-constants", ""), module),
                Evidence.NONE);
        rule = rule.instanceWidths().equals(stated)
                ? rule
                : AdmittedWidths.instantiate(rule, "name some in a line such as '; instance-widths: W=i8'");
        Rule claimed = rule.with(claims(fields, rule.instanceWidths()));
        return fields.containsKey("seal") && fields.get("seal").equals(Seal.of(claimed, tokens))
                ? claimed
                : rule.with(claimed.evidence().asStale());
    }

    /** A comment ends only at a line feed. */
    private static String withLineFeeds(String text) {
        return LONE_RETURN.matcher(text).replaceAll("\n");
    }

    private static Map<String, String> fields(String text) {
        Map<String, String> fields = new HashMap<>();
        FIELD.matcher(text)
                .results()
                .forEach(field -> fields.putIfAbsent(
                        field.group(1),
                        BLANKS.matcher(field.group(2)).replaceAll(" ").strip()));
        return fields;
    }

    /** Claims are not needed to open a rule, so widths that make no sense for it are left out. */
    private static Evidence claims(Map<String, String> fields, Widths instance) {
        List<Widths> proved;
        try {
            proved = WidthList.parse(fields.getOrDefault("proved", ""));
        } catch (Refusal _) {
            proved = List.of();
        }
        List<Type.Var> variables = instance.variables();
        return new Evidence(
                        proved.stream()
                                .filter(widths -> widths.types().size() == variables.size()
                                        && variables.stream().allMatch(widths::gives))
                                .toList(),
                        !"proved".equals(fields.get("undef")),
                        fields.getOrDefault("prover", ""),
                        Arrays.stream(Evidence.Confirmation.values())
                                .filter(each -> each.name().equalsIgnoreCase(fields.get("alive-tv")))
                                .findFirst()
                                .orElse(Evidence.Confirmation.UNCHECKED))
                .withEveryWidth(Arrays.stream(ProofMethod.values())
                        .filter(each -> each.label().equals(fields.get("every-width")))
                        .findFirst()
                        .orElse(null));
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
