package dev.foldsmith.analysis;

import dev.foldsmith.host.HostBlock;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Collects the {@code i1} values that are true, and so not poison, whenever a statement runs. Nearest first. */
public final class KnownConditions {
    private static final int MOST = 48;
    private static final int BLOCKS = 64;
    private static final int LOOKAHEAD = 64;
    private static final int DEPTH = 6;

    private final HostValues values;
    private final List<Value> known = new ArrayList<>();

    private KnownConditions(HostValues values) {
        this.values = values;
    }

    public static List<Value> at(Statement place, HostValues values) {
        KnownConditions conditions = new KnownConditions(values);
        if (place.block.hasAssumes()) {
            place.onwards()
                    .limit(LOOKAHEAD)
                    .takeWhile(each -> conditions.known.size() < MOST / 2 && !each.mayNotReturn())
                    .forEach(conditions::addAssume);
        }
        HostBlock block = place.block;
        for (int i = 0; block != null && i < BLOCKS && conditions.known.size() < MOST; i++, block = block.dominator()) {
            for (Statement assume : block.assumesBefore(place)) {
                if (conditions.known.size() >= MOST) {
                    break;
                }
                conditions.addAssume(assume);
            }
            conditions.addEdgeInto(block);
        }
        return conditions.known;
    }

    private void addAssume(Statement statement) {
        Instruction assume = statement.instruction();
        if (assume != null && assume.op() == Op.ASSUME) {
            add(assume.operand(0), true, DEPTH);
        }
    }

    private void addEdgeInto(HostBlock block) {
        Instruction branch = block.predecessors.size() == 1
                ? block.predecessors.getFirst().terminator().instruction()
                : null;
        if (branch == null || branch.operands().isEmpty()) {
            return;
        }
        int edge = branch.names().indexOf(block.label);
        if (branch.op() == Op.BR) {
            add(branch.operand(0), edge == 0, DEPTH);
        } else if (edge > 0) {
            known.add(Instruction.compare(Relation.EQ, branch.operand(0), branch.operand(edge)));
        } else {
            branch.operands().stream()
                    .skip(1)
                    .limit(MOST / 2)
                    .forEach(each -> known.add(Instruction.compare(Relation.NE, branch.operand(0), each)));
        }
    }

    private void add(Value condition, boolean truth, int depth) {
        known.add(truth ? condition : Instruction.not(condition));
        if (depth == 0 || !(values.definition(condition) instanceof Instruction instruction)) {
            return;
        }
        List<Value> operands = instruction.operands();
        Op op = instruction.op();
        if (instruction.detail() instanceof Relation relation && !truth) {
            known.add(instruction.withDetail(relation.negated()));
        } else if (op == (truth ? Op.AND : Op.OR)) {
            operands.forEach(operand -> add(operand, truth, depth - 1));
        } else if (op == Op.SELECT && operands.get(truth ? 2 : 1).equals(truth ? Literal.FALSE : Literal.TRUE)) {
            add(operands.get(0), truth, depth - 1);
            add(operands.get(truth ? 1 : 2), truth, depth - 1);
        } else if (op == Op.XOR && operands.contains(Literal.TRUE)) {
            add(operands.get(1 - operands.indexOf(Literal.TRUE)), !truth, depth - 1);
        }
    }
}
