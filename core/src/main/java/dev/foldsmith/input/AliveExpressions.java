package dev.foldsmith.input;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes Alive's instructions, constant expressions and predicates in the infix notation. */
final class AliveExpressions {
    /** Some predicates repeat an argument, so nesting them doubles the text each time. */
    private static final int LONGEST = 20_000;

    private static final Pattern TOKEN = Pattern.compile("(?<name>" + FragmentLine.NAME
            + ")|(?<call>[a-zA-Z][\\w.]*+) ?\\(|\\bu(?:>>|[<>]=?)|[\\w.]++|<<|[/%]u\\b|>>|[<>]=?|[=!]=|&&|\\|\\||\\S");
    private static final Pattern TYPED = Pattern.compile("(" + FragmentLine.TYPE + ") (.++)");
    private static final Pattern INTRINSIC =
            Pattern.compile("(?:tail )?call [^@]*+@llvm\\.([a-z.]+?)(?:\\.[if]\\d++)*+(\\(.*\\))");
    private static final Pattern OWN_NAME = Pattern.compile("\\b_(\\d{1,6})\\b");
    private static final Pattern OVERFLOW = Pattern.compile("WillNotOverflow(S|Uns)igned(Add|Sub|Mul)");

    /** Alive's plain operators are the signed ones. */
    private static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("u>>", ">>u"),
            Map.entry("u<", "<u"),
            Map.entry("u<=", "<=u"),
            Map.entry("u>", ">u"),
            Map.entry("u>=", ">=u"),
            Map.entry(">>", ">>s"),
            Map.entry("<", "<s"),
            Map.entry("<=", "<=s"),
            Map.entry(">", ">s"),
            Map.entry(">=", ">=s"),
            Map.entry("/", "/s"),
            Map.entry("%", "%s"));

    /** Alive's functions that the infix notation spells otherwise, with {@code #1} and {@code #2} for the arguments. */
    private static final Map<String, String> FUNCTIONS = Map.ofEntries(
            Map.entry("countLeadingZeros", "ctlz(#1)"),
            Map.entry("countTrailingZeros", "cttz(#1)"),
            Map.entry("log2", "(ctlz(1) - ctlz(#1 | 1))"),
            Map.entry("max", "smax(#1, #2)"),
            Map.entry("min", "smin(#1, #2)"),
            Map.entry("isSignBit", "(#1 == SMIN)"),
            Map.entry("isShiftedMask", "(isShiftedMaskOrZero(#1) && #1 != 0)"),
            Map.entry("MaskedValueIsZero", "(#1 & #2 == 0)"),
            Map.entry("WillNotOverflowUnsignedShl", "(#1 << #2 >>u #2 == #1)"),
            Map.entry("hasOneUse", "true"));

    private final String onlyWidth;
    private final List<String> names = new ArrayList<>();
    private final List<String> measured = new ArrayList<>();
    private final StringBuilder typings = new StringBuilder();
    private int depth;

    /** The only width is a number or {@code W}, or empty where casts make several. */
    AliveExpressions(String onlyWidth) {
        this.onlyWidth = onlyWidth;
    }

    /** A name that no word of the notation can be mistaken for. */
    String name(String written) {
        if (written.matches("%C\\d*+")) {
            return written.substring(1);
        } else if (!names.contains(written)) {
            names.add(written);
        }
        return "_" + names.indexOf(written);
    }

    /** A text with the names as they were written. */
    String restored(String text) {
        return OWN_NAME.matcher(text).replaceAll(name -> {
            int index = Integer.parseInt(name.group(1));
            return Matcher.quoteReplacement(index < names.size() ? names.get(index) : name.group());
        });
    }

    /** The statements that give types to what was written since the last call. They are dead code. */
    String takeTypings() {
        String taken = typings.toString();
        typings.setLength(0);
        return taken;
    }

    private String typed(String value, String type) {
        String name = name("%typed.value." + names.size());
        typings.append("%1$s = %2$s; freeze(%1$s to %3$s); ".formatted(name, value, type));
        return name;
    }

    String width(String value) {
        if (!measured.contains(value)) {
            measured.add(value);
        }
        String variable = onlyWidth.isEmpty() ? "W" + (measured.indexOf(value) + 1) : onlyWidth;
        typed(expression(value), "i" + variable);
        return variable;
    }

    String instruction(FragmentLine step) {
        Matcher intrinsic = INTRINSIC.matcher(step.body());
        if (intrinsic.matches()) {
            return expression(intrinsic.group(1) + intrinsic.group(2));
        } else if (!step.isInstruction()) {
            return operand(step.body());
        }
        Deque<String> words = new ArrayDeque<>(List.of(step.body().split(" ")));
        String opcode = words.pop();
        if (opcode.matches("load|store|alloca|getelementptr|inttoptr|ptrtoint|call|tail|br|phi")) {
            throw Refusal.cannot(
                    0, opcode + " is read only where all instructions have their types, and no constant is symbolic");
        }
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        while (words.size() > 1 && flags.addAll(flagsOf(words.getFirst()))) {
            words.pop();
        }
        String marks =
                flags.isEmpty() ? "" : flags.stream().map(Flag::keyword).collect(Collectors.joining(",", "[", "]"));
        String predicate = opcode.matches("[if]cmp") ? words.pop() : "";
        String[] cast = String.join(" ", words).split(" to ", 2);
        List<String> in = split(cast[0], ",").stream().map(this::operand).toList();
        return switch (opcode) {
            case "ret" -> fill("#1", opcode, in);
            case "icmp" -> fill("#1 " + comparison(predicate) + marks + " #2", opcode, in);
            case "fcmp" -> fill("#1 " + predicate + marks + " #2", opcode, in);
            case "select" -> fill("#1 ?" + marks + " #2 : #3", opcode, in);
            case "extractvalue" -> fill("#1.#2", opcode, in).replaceFirst("\\((\\d)\\)$", " $1");
            default ->
                cast.length == 2
                        ? fill(opcode + marks + "(#1 to " + cast[1] + ")", opcode, in)
                        : call(opcode, marks, in);
        };
    }

    private static Set<Flag> flagsOf(String word) {
        return word.equals("fast")
                ? Flag.FAST_MATH
                : Stream.of(Flag.values())
                        .filter(flag -> flag.keyword().equals(word))
                        .collect(Collectors.toSet());
    }

    private static String comparison(String predicate) {
        if (!predicate.matches("eq|ne|[us][lg][te]")) {
            throw Refusal.malformed(0, "expected a predicate such as eq or ult, found '" + predicate + "'");
        } else if (predicate.length() == 2) {
            return predicate.equals("eq") ? "==" : "!=";
        }
        return (predicate.charAt(1) == 'l' ? "<" : ">") + (predicate.endsWith("e") ? "=" : "") + predicate.charAt(0);
    }

    private String operand(String text) {
        Matcher typed = TYPED.matcher(text);
        return typed.matches() ? typed(expression(typed.group(2)), typed.group(1)) : "(" + expression(text) + ")";
    }

    String expression(String text) {
        Limits.check(++depth, Limits.NESTING, "the nesting of an expression", 0);
        List<String> written = new ArrayList<>();
        Matcher token = TOKEN.matcher(text);
        for (int at = 0; token.find(at); ) {
            at = token.end();
            String function = token.group("call");
            if (function != null) {
                int close = at + outside(text.substring(at), ")");
                String inner = text.substring(at, close);
                written.add(
                        function.equals("width")
                                ? width(inner.strip())
                                : call(
                                        function,
                                        "",
                                        split(inner, ",").stream()
                                                .map(this::operand)
                                                .toList()));
                at = Math.min(close + 1, text.length());
            } else if (token.group().matches("[#{}]")) {
                throw Refusal.malformed(0, "expected a value or an operator, found '" + token.group() + "'");
            } else {
                written.add(
                        token.group("name") == null
                                ? OPERATORS.getOrDefault(token.group(), token.group())
                                : name(token.group()));
            }
        }
        depth--;
        return String.join(" ", written);
    }

    private String call(String function, String marks, List<String> in) {
        Matcher overflow = OVERFLOW.matcher(function);
        if (FUNCTIONS.containsKey(function)) {
            return fill(FUNCTIONS.get(function), function, in);
        } else if (overflow.matches()) {
            return fill(
                    "!" + (overflow.group(1).charAt(0) + overflow.group(2)).toLowerCase(Locale.ROOT)
                            + ".overflow(#1, #2)",
                    function,
                    in);
        } else if (function.matches("abs|ctlz|cttz") && in.size() == 2) {
            boolean poison = Pattern.compile(Pattern.quote(in.getLast()) + " = (true|1);")
                            .matcher(typings)
                            .find()
                    || in.getLast().matches("\\((true|1)\\)");
            return function + (poison ? "[poison](" : "(") + in.getFirst() + ")";
        }
        return function + marks + "(" + String.join(", ", in) + ")";
    }

    private static String fill(String template, String what, List<String> in) {
        int arity = template.contains("#3") ? 3 : template.contains("#2") ? 2 : 1;
        if (in.size() != arity) {
            throw Refusal.malformed(0, what + " takes " + arity + (arity == 1 ? " operand" : " operands"));
        }
        String filled = template;
        for (int i = 0; i < arity; i++) {
            filled = filled.replace("#" + (i + 1), in.get(i));
        }
        Limits.check(filled.length(), LONGEST, "the length of an expression", 0);
        return filled;
    }

    /** The parts between the separators that stand outside parentheses. */
    static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        for (int at = 0; at <= text.length(); ) {
            int end = at + outside(text.substring(at), separator);
            parts.add(text.substring(at, end).strip());
            at = end + separator.length();
        }
        return parts;
    }

    /** Where the sign first stands outside parentheses, or else the text's end. */
    private static int outside(String text, String sign) {
        for (int at = 0, open = 0; at < text.length(); at++) {
            if (open == 0 && text.startsWith(sign, at)) {
                return at;
            }
            open += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
        }
        return text.length();
    }
}
