package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import java.util.List;

/** Says how a host's value differs from the rule's, given that the two themselves, and not their operands, do not match. */
final class Mismatch {
    private Mismatch() {}

    static String of(Match match, Value pattern, Value host) {
        Statement statement = match.values.function.statement(host);
        Instruction computed = statement == null ? null : statement.instruction();
        if (pattern instanceof Instruction wanted && !wanted.isConstant()) {
            return statement != null && computed != null
                    ? ofInstruction(wanted, statement, computed)
                    : "the rule needs " + name(wanted) + ", and " + show(host)
                            + (statement != null
                                    ? " is an instruction that Foldsmith does not read"
                                    : " is no instruction");
        } else if (pattern instanceof Variable variable && match.bound.containsKey(variable)) {
            return variable.name() + " must be one value, but is both " + show(match.bound.get(variable)) + " and "
                    + show(host);
        } else if (pattern.isConstant() && match.values.constant(host) == null) {
            return "the rule needs the constant " + Infix.print(pattern) + ", and " + show(host) + " is no constant";
        } else if (pattern instanceof Variable) {
            return "the type " + host.type() + " of " + show(host) + " does not fit " + Infix.print(pattern);
        }
        return "the rule needs " + Infix.print(pattern) + " where the function has " + show(host);
    }

    static String ofInstruction(Instruction pattern, Statement statement, Instruction host) {
        String subject = statement.name == null ? "the instruction at line " + statement.line : "%" + statement.name;
        List<String> lacking =
                Match.lackingFlags(host, pattern).map(Flag::keyword).sorted().toList();
        if (Forms.of(host).stream().noneMatch(form -> name(form).equals(name(pattern)))) {
            return "the rule needs " + name(pattern) + ", and " + subject + " is " + name(host);
        } else if (!lacking.isEmpty()) {
            return subject + " lacks " + String.join(" and ", lacking);
        }
        return subject + " is " + name(host) + ", but its type, alignment, attributes or place differ from the rule's";
    }

    static String name(Instruction instruction) {
        return "'" + instruction.op().keyword()
                + (instruction.detail() instanceof Relation relation ? " " + relation.keyword() : "") + "'";
    }

    /** A host's value as its text has it. */
    static String show(Value host) {
        return (host instanceof Variable ? "%" : "") + Infix.print(host);
    }
}
