package dev.foldsmith.input;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Limits;
import dev.foldsmith.syntax.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one replacement in Souper's format. Path conditions and facts about variables become assumes in the source,
 * and Hydra's {@code %symconst_1} becomes the symbolic constant {@code C1}.
 */
final class Souper {
    private static final Pattern SIGN = Pattern.compile("(?m)^\\h*+(infer|cand)\\h++%");
    private static final Pattern LAST_LINE = Pattern.compile("\\h*+(cand|result)\\h.*+");
    private static final Pattern STATEMENT = Pattern.compile("\\h*+(%|infer\\h).*+");

    private final Cursor in;
    private final Map<String, Value> values = new HashMap<>();
    private final SouperInstruction instructions;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Instruction> assumes = new ArrayList<>();

    private Souper(Passage replacement) {
        this.in = new Cursor(Lexer.tokens(replacement.text(), replacement.line()));
        this.instructions = new SouperInstruction(in, values);
    }

    static boolean isSouper(String text) {
        return SIGN.matcher(text).find();
    }

    /** The passage's replacements. Each ends with {@code result} or {@code cand}, and has names of its own. */
    static List<Passage> replacements(Passage passage) {
        List<String> lines = passage.text().lines().toList();
        List<Passage> replacements = new ArrayList<>();
        boolean begun = false;
        for (int start = 0, end = 0; end < lines.size(); end++) {
            begun |= STATEMENT.matcher(lines.get(end)).matches();
            if (LAST_LINE.matcher(lines.get(end)).matches() || (begun && end + 1 == lines.size())) {
                replacements.add(new Passage(String.join("\n", lines.subList(start, end + 1)), passage.line() + start));
                start = end + 1;
                begun = false;
            }
        }
        return replacements;
    }

    static Pair read(Passage replacement) {
        return Fitness.reprinted(new Souper(replacement).replacement(), replacement.line());
    }

    private Pair replacement() {
        statements();
        boolean both = in.accept("cand");
        if (!both) {
            in.expect("infer");
        }
        Value source = instructions.operand(null);
        Value target = both ? instructions.operand(source.type()) : null;
        Value demanded = new SouperFacts(in).demandedBits(source.type());
        if (target == null) {
            statements();
            if (!in.accept("result")) {
                throw in.malformed("there is no target: infer needs a result after it");
            }
            target = instructions.operand(source.type());
        }
        if (!in.at(Token.Kind.END)) {
            throw in.expected("the end of the replacement");
        }
        return new Pair(
                Function.returning(parameters, assumes, masked(source, demanded)),
                Function.returning(parameters, List.of(), masked(target, demanded)),
                Layout.DEFAULT);
    }

    private static Value masked(Value value, @Nullable Value demanded) {
        return demanded == null ? value : Instruction.of(Op.AND, value, demanded);
    }

    private void statements() {
        while (in.at(Token.Kind.LOCAL) || in.peek().is("pc") || in.peek().is("blockpc")) {
            int count = values.size() + assumes.size() + 1;
            in.limitAhead(count, 2 * Limits.INSTRUCTIONS, "the number of instructions in a replacement");
            if (in.accept("blockpc")) {
                throw in.unsupported("Souper's blockpc");
            } else if (in.accept("pc")) {
                Value value = instructions.operand(null);
                Value expected = instructions.operand(value.type());
                boolean plain = expected.equals(Literal.TRUE);
                assumes.add(Instruction.assume(plain ? value : Instruction.compare(Relation.EQ, value, expected)));
            } else {
                definition();
            }
        }
    }

    private void definition() {
        String name = in.next().text();
        Type type = in.accept(":") ? instructions.type() : null;
        in.expect("=");
        Value value;
        if (!in.accept("var")) {
            value = instructions.instruction(type);
        } else if (type == null) {
            throw in.malformed("the variable %" + name + " needs a type, as in %" + name + ":i32");
        } else {
            boolean constant = name.startsWith("symconst_");
            Variable variable = new Variable(constant ? name.replace("symconst_", "C") : name, type, constant);
            parameters.add(Parameter.of(variable));
            value = variable;
        }
        new SouperFacts(in).about(value).forEach(fact -> assumes.add(Instruction.assume(fact)));
        if (values.put(name, value) != null) {
            throw in.malformed("%" + name + " is defined twice");
        }
    }
}
