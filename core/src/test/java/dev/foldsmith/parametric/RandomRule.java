package dev.foldsmith.parametric;

import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Writes rules, nearly all false, from every operation and flag that has a meaning at a symbolic width. */
final class RandomRule {
    private static final String PARAMETERS = "iW1 %x, iW1 %y, iW1 immarg %C1, iW2 %z, iW2 immarg %C2, i1 %c, i4 %n";

    private static final List<String> TYPES = List.of("iW1", "iW1", "iW1", "iW2", "iW2", "i1", "i4");
    private static final List<String> BINARY = words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor");
    private static final List<String> INTRINSICS =
            words("smin smax umin umax uadd.sat usub.sat sadd.sat ssub.sat ushl.sat sshl.sat expect");
    private static final List<String> RELATIONS = words("eq ne ult ule ugt uge slt sle sgt sge");
    private static final List<String> LITERALS = words("0 1 -1 2 3 -2 5 -7 8 12 37 -100");

    private final Random random;
    private final boolean freezes;
    private final Map<String, List<String>> values = new HashMap<>();
    private final StringBuilder body = new StringBuilder();
    private int count;

    private RandomRule(Random random, boolean freezes) {
        this.random = random;
        this.freezes = freezes;
        for (String parameter : PARAMETERS.split(", ", -1)) {
            known(parameter.substring(0, parameter.indexOf(' '))).add(parameter.substring(parameter.indexOf('%')));
        }
    }

    static Rule of(Random random) {
        String type = TYPES.get(random.nextInt(TYPES.size()));
        RandomRule condition = new RandomRule(random, false);
        String holds = condition.value("i1", 1);
        return Rules.unchecked(
                "instance-widths: W1=i16,W2=i32",
                type + " (" + PARAMETERS + ")",
                condition.body + "assume " + holds,
                new RandomRule(random, true).returning(type, 1 + random.nextInt(3)),
                new RandomRule(random, true).returning(type, random.nextInt(2)));
    }

    /** Widths at which the casts are mostly well-typed, small ones more often than not. */
    static Widths widths(Random random, int most) {
        int narrow = random.nextBoolean() ? 1 + random.nextInt(4) : 1 + random.nextInt(most);
        return Widths.of(Map.of("W1", new Type.Int(narrow), "W2", new Type.Int(narrow + 1 + random.nextInt(most))));
    }

    /** Mostly a value on which operations have their edge cases. */
    static BigInteger bits(Random random, int width) {
        BigInteger power = BigInteger.ONE.shiftLeft(random.nextBoolean() ? width - 1 : random.nextInt(width));
        BigInteger bits = switch (random.nextInt(6)) {
            case 0 -> BigInteger.valueOf(random.nextInt(5) - 2);
            case 1, 2 -> BigInteger.valueOf(random.nextInt(width + 1));
            case 3 -> power.subtract(BigInteger.valueOf(random.nextInt(2)));
            case 4 -> power.negate();
            default -> new BigInteger(width, random);
        };
        return bits.mod(BigInteger.ONE.shiftLeft(width));
    }

    private String returning(String type, int depth) {
        String result = value(type, depth);
        return body + "ret " + type + " " + result;
    }

    private String value(String type, int depth) {
        if (depth == 0) {
            return switch (random.nextInt(12)) {
                case 0, 1, 2 -> type.equals("i1") ? pick(words("true false")) : literal(type);
                case 3 -> type.equals("i1") ? "%c" : pick(words("width width smin smax")) + pick(words("(iW1) (iW2)"));
                default -> pick(known(type));
            };
        }
        String name = define(operation(type, depth));
        known(type).add(name);
        return name;
    }

    private String literal(String type) {
        return type.equals("i4") ? String.valueOf(random.nextInt(16) - 8) : pick(LITERALS);
    }

    private String operation(String type, int depth) {
        String other = pick(TYPES);
        return switch (random.nextInt(type.equals("i1") ? 30 : 18)) {
            case 0, 1, 2, 3, 4, 5, 6 -> {
                String op = pick(BINARY);
                yield "%s %s%s, %s".formatted(op, flags(op), typed(type, depth), value(type, random.nextInt(depth)));
            }
            case 7, 8 -> call(type, pick(INTRINSICS), typed(type, depth), typed(type, depth));
            case 9 -> call(type, pick(words("abs ctlz cttz")), typed(type, depth), "i1 " + random.nextBoolean());
            case 10 ->
                call(
                        type,
                        random.nextInt(9) == 0 && type.equals("iW1") ? "bswap" : pick(words("ctpop bitreverse")),
                        typed(type, depth));
            case 11 -> call(type, pick(words("fshl fshr")), typed(type, depth), typed(type, depth), typed(type, depth));
            case 12 -> "select %s, %s, %s".formatted(typed("i1", depth), typed(type, depth), typed(type, depth));
            case 13, 14, 15 -> cast(other, type, depth);
            case 16 -> overflow(type, depth) + ", 0";
            case 17 ->
                type.equals("i1")
                        ? overflow(other, depth) + ", 1"
                        : call(type, pick(words("scmp ucmp")), typed(other, depth), typed(other, depth));
            case 18, 19 -> overflow(other, depth) + ", 1";
            default ->
                "icmp %s%s %s, %s"
                        .formatted(
                                flags("icmp"),
                                pick(RELATIONS),
                                typed(other, depth),
                                value(other, random.nextInt(depth)));
        };
    }

    /** The widths are taken to rise as the names do, so that i4 is narrower than iW2 and wider than iW1. */
    private String cast(String from, String to, int depth) {
        List<String> rising = words("i1 iW1 i4 iW2");
        if (from.equals(to)) {
            return freezes ? "freeze " + typed(from, depth) : "xor " + typed(from, depth) + ", -1";
        }
        String op = rising.indexOf(from) > rising.indexOf(to) ? "trunc" : pick(words("zext sext"));
        return "%s %s%s to %s".formatted(op, flags(op), typed(from, depth), to);
    }

    private String overflow(String type, int depth) {
        String pair = "{ " + type + ", i1 }";
        String name = pick(words("uadd sadd usub ssub umul smul")) + ".with.overflow";
        return "extractvalue " + pair + " " + define(call(pair, name, typed(type, depth), typed(type, depth)));
    }

    private String flags(String op) {
        StringBuilder flags = new StringBuilder();
        Op.valueOf(op.toUpperCase(Locale.ROOT)).allowedFlags().stream()
                .sorted()
                .filter(_ -> random.nextInt(3) == 0)
                .forEach(flag -> flags.append(flag.keyword()).append(' '));
        return flags.toString();
    }

    private static String call(String type, String name, String... arguments) {
        return "call %s @llvm.%s(%s)".formatted(type, name, String.join(", ", arguments));
    }

    private String typed(String type, int depth) {
        return type + " " + value(type, random.nextInt(depth));
    }

    private String define(String operation) {
        String name = "%v" + count++;
        body.append(name).append(" = ").append(operation).append('|');
        return name;
    }

    private List<String> known(String type) {
        return values.computeIfAbsent(type, _ -> new ArrayList<>());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
