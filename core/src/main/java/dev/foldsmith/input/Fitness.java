package dev.foldsmith.input;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses what the parser reads, for rules or for whole modules, but an instance could not keep when it is printed. */
final class Fitness {
    private static final List<String> RESERVED = List.of("src", "tgt", "pre");

    private Fitness() {}

    static Pair checked(Pair pair, int line) {
        Substitution concrete = Substitution.ofTypes(type -> {
            if (type instanceof Type.Var) {
                throw Refusal.malformed(line, "an instance has concrete types, and " + type + " belongs in a rule");
            }
            return type;
        });
        concrete.apply(pair.source());
        concrete.apply(pair.target());
        Set<String> globals = new HashSet<>();
        for (Value.Global global : Graph.all(Value.Global.class, pair.instructions())) {
            if (!globals.add(global.name())) {
                throw Refusal.malformed(line, "the source and the target define @" + global.name() + " differently");
            }
        }
        for (Instruction each : pair.instructions()) {
            if (each.op() == Op.CALL && RESERVED.contains(each.names().getFirst())) {
                throw Refusal.unsupported(line, "a call of @" + each.names().getFirst());
            }
        }
        return pair;
    }

    /** A pair that was built, as the parser would give it. So the target gets instructions of its own, where it uses the source's. */
    static Pair reprinted(Pair pair, int line) {
        try {
            return PairParser.parse(Printer.print(pair));
        } catch (Refusal refusal) {
            throw new Refusal(refusal.kind(), line, refusal.reason());
        }
    }
}
