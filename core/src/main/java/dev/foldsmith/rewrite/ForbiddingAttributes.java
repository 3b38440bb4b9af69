package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The attributes of a host function under which a rule's target would not mean what was proved, or is not allowed. */
public final class ForbiddingAttributes {
    /** With these, the code generator treats each float operation of the function as if it had the flag. */
    private static final Map<String, Flag> IMPLIED_FLAGS = Map.of(
            "no-nans-fp-math=true", Flag.NNAN,
            "no-infs-fp-math=true", Flag.NINF,
            "no-signed-zeros-fp-math=true", Flag.NSZ);

    private ForbiddingAttributes() {}

    /** A string attribute is written as {@code key=value}. The float environment is not among them. */
    public static Set<String> of(Pair rule) {
        Set<String> found = new TreeSet<>();
        IMPLIED_FLAGS.forEach((attribute, flag) -> {
            if (runs(rule.target(), each -> each.allowedFlags().contains(flag) && !each.has(flag))) {
                found.add(attribute);
            }
        });
        if (introduces(
                        rule,
                        each -> each.op().takesFloats() || (each.type().scalar().isFloat() && each.op() != Op.BITCAST))
                || introduces(rule, each -> each.type() instanceof Type.Vector)) {
            found.add("noimplicitfloat");
        }
        if (rule.scalarTypes().contains(Type.PTR)) {
            found.add("null_pointer_is_valid");
        }
        return found;
    }

    private static boolean introduces(Pair rule, Predicate<Instruction> kind) {
        return runs(rule.target(), kind) && !runs(rule.source(), kind);
    }

    private static boolean runs(Function function, Predicate<Instruction> kind) {
        return function.withoutAssumes().instructions().stream()
                .anyMatch(each -> !each.isConstant() && kind.test(each));
    }
}
