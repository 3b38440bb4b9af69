package dev.foldsmith.input;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites one instruction of Alive2's printout as LLVM writes it. An instruction in LLVM's syntax stays as it is. */
final class PrintoutInstruction {
    private static final String TYPE = "<\\d++ x \\w++>|\\b(?:i\\d++|half|bfloat|float|double|ptr)\\b";
    private static final Pattern STATEMENT = Pattern.compile(
            "(%\\S++ = )?([\\w.]++)((?: (?:inbounds|nusw|nuw|nnan|ninf|nsz|arcp|contract|afn|reassoc|fast))*+) (.++)");
    private static final Pattern TYPED = Pattern.compile("(" + TYPE + ") (.++)");
    private static final Pattern PART = Pattern.compile("[%@][\\w.$-]++|(?<type>" + TYPE
            + ")|\\{ (?<lanes>(?:[-\\w.]++, )*+[-\\w.]++) }|(?<real>0x\\p{XDigit}++|-?\\binf\\b)");
    private static final Pattern STEP = Pattern.compile("(\\d++) x (i\\d++ \\S++)");
    private static final Pattern DECIMAL = Pattern.compile("(?<=[ -])\\d++\\.\\d{6}(?!\\w)");
    private static final String MASK_POISON = "4294967295";
    private static final Map<String, Op> INTRINSICS = new HashMap<>(Map.of("fmax", Op.MAXNUM, "fmin", Op.MINNUM));

    static {
        for (Op op : Op.values()) {
            if (op.form() == Op.Form.INTRINSIC && !op.writesMemory()) {
                String name = op.keyword().replace("vector.", "").replace(".with", "");
                INTRINSICS.put(name.replace('.', '_'), op);
                INTRINSICS.put(name.matches("m(in|ax)imum.*") ? "f" + name : name, op);
            }
        }
    }

    private PrintoutInstruction() {}

    static String translate(String printed, int line) {
        String text = constants(printed.replaceAll("\\{(i\\d++), i1, i\\d++}", "{$1, i1}"));
        DECIMAL.matcher(text).results().forEach(decimal -> refuseIfRounded(decimal.group(), line));
        Matcher statement = STATEMENT.matcher(text);
        if (!statement.matches()) {
            return text;
        }
        String name = statement.group(1) == null ? "" : statement.group(1);
        String opcode = statement.group(2);
        String flags = statement.group(3);
        List<String> operands = split(statement.group(4));
        Op intrinsic = INTRINSICS.get(opcode);
        if (intrinsic != null && !(intrinsic == Op.FTRUNC && text.contains(" to "))) {
            return name + "call" + flags + " " + call(intrinsic, operands, line);
        }
        return switch (opcode) {
            case "gep" -> address(name, flags, operands, line);
            case "shufflevector" ->
                operands.size() > 2 && operands.getLast().matches("\\d+") ? name + shuffle(operands) : text;
            case "alloca" -> text.replaceFirst("alloca i64 (\\d+),", "alloca [$1 x i8],");
            case "memset", "memcpy", "memmove" -> throw Refusal.unsupported(line, opcode + " in Alive2's printout");
            default -> text;
        };
    }

    /** Alive2 rounds floats to six places. One that fills them, and is no short binary fraction, has lost digits. */
    private static void refuseIfRounded(String decimal, int line) {
        if (!decimal.endsWith("00") && Double.parseDouble(decimal) * 64 % 1 != 0) {
            throw Refusal.cannot(line, "Alive2's printout has rounded the constant " + decimal + ": give the LLVM IR");
        }
    }

    /** Vectors are printed without their elements' types, and floats as their own bits. Both take the type before. */
    private static String constants(String text) {
        String[] type = {""};
        return PART.matcher(text).replaceAll(part -> {
            type[0] = part.group("type") == null ? type[0] : part.group("type");
            String scalar = type[0].replaceAll("<\\d+ x |>", "");
            if (part.group("lanes") != null && type[0].startsWith("<")) {
                return Arrays.stream(part.group("lanes").split(", "))
                        .map(lane -> scalar + " " + real(scalar, lane))
                        .collect(joining(", ", "<", ">"));
            }
            return Matcher.quoteReplacement(part.group("real") == null ? part.group() : real(scalar, part.group()));
        });
    }

    private static String real(String type, String printed) {
        Type.Fp format = switch (type) {
            case "half" -> Type.HALF;
            case "bfloat" -> Type.BFLOAT;
            case "float" -> Type.FLOAT;
            default -> Type.DOUBLE;
        };
        if (printed.matches("-?inf")) {
            return printed.startsWith("-") ? "0xFFF0000000000000" : "0x7FF0000000000000";
        }
        return printed.matches("0x\\p{XDigit}{" + format.bits() / 4 + "}")
                ? "0x%016X"
                        .formatted(Double.doubleToRawLongBits(
                                format.decode(Long.parseUnsignedLong(printed.substring(2), 16))))
                : printed;
    }

    private static List<String> split(String operands) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0, depth = 0; i < operands.length(); i++) {
            char c = operands.charAt(i);
            depth += c == '<' ? 1 : c == '>' ? -1 : 0;
            if (c == ',' && depth == 0) {
                parts.add(operands.substring(start, i).strip());
                start = i + 1;
            }
        }
        parts.add(operands.substring(start).strip());
        return parts;
    }

    private static String call(Op op, List<String> operands, int line) {
        Matcher first = TYPED.matcher(operands.getFirst());
        if (!first.matches()) {
            throw Refusal.malformed(line, "expected a type after " + op.keyword());
        }
        String stated = first.group(1);
        List<String> arguments = new ArrayList<>(operands);
        String[] converted = operands.getFirst().split(" to ", -1);
        boolean compares = op == Op.SCMP || op == Op.UCMP;
        arguments.set(0, compares ? first.group(2) : converted[0]);
        Matcher typed = TYPED.matcher(arguments.getFirst());
        String implied = op.allowedFlags().contains(Flag.EDGE) ? "i1" : typed.matches() ? typed.group(1) : stated;
        arguments.replaceAll(argument -> TYPED.matcher(argument).matches() ? argument : implied + " " + argument);
        return resultType(op, converted.length > 1 ? converted[1] : stated) + " @llvm." + op.keyword() + "("
                + String.join(", ", arguments) + ")";
    }

    private static String resultType(Op op, String stated) {
        String element = "\\w+(?=>?$)";
        return switch (op) {
            case ASSUME -> "void";
            case IS_FPCLASS -> stated.replaceFirst(element, "i1");
            case FREXP -> "{" + stated + ", " + stated.replaceFirst(element, "i32") + "}";
            default ->
                op.isOverflow()
                        ? "{" + stated + ", " + stated.replaceFirst(element, "i1") + "}"
                        : op.isReduction() ? stated.replaceAll("<\\d+ x |>", "") : stated;
        };
    }

    private static String shuffle(List<String> operands) {
        List<String> mask = operands.subList(2, operands.size());
        return "shufflevector " + operands.get(0) + ", " + operands.get(1) + ", <" + mask.size() + " x i32> "
                + mask.stream()
                        .map(lane -> "i32 " + (lane.equals(MASK_POISON) ? "poison" : lane))
                        .collect(joining(", ", "<", ">"));
    }

    /** Each step is a size in bytes times an index, and becomes a {@code getelementptr} of its own. */
    private static String address(String name, String flags, List<String> operands, int line) {
        List<String> steps = operands.subList(1, operands.size()).stream()
                .filter(step -> !step.endsWith(" 0"))
                .toList();
        if (name.isEmpty() || (steps.size() > 1 && flags.contains("nusw"))) {
            throw Refusal.unsupported(line, "this gep in Alive2's printout");
        }
        List<String> moves = steps.isEmpty() ? List.of("1 x i64 0") : steps;
        StringBuilder chain = new StringBuilder();
        String base = operands.getFirst();
        for (int i = 0; i < moves.size(); i++) {
            Matcher step = STEP.matcher(moves.get(i));
            if (!step.matches()) {
                throw Refusal.malformed(line, "expected a size and an index, found '" + moves.get(i) + "'");
            }
            String result = name.replace(" = ", i + 1 == moves.size() ? "" : ".step" + i);
            chain.append("%s = getelementptr%s [%s x i8], %s, %s "
                    .formatted(result, flags, step.group(1), base, step.group(2)));
            base = "ptr " + result;
        }
        return chain.toString();
    }
}
