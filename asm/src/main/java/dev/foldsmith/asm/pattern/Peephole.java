package dev.foldsmith.asm.pattern;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.RowLearner;
import dev.foldsmith.semantics.Environment;
import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Lowering;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A source, a target and their conditions. It is a pair, or a rule where it has variables.
 *
 * @param returns whether both sides are whole functions, whose frames no pointer reaches and nothing reads afterwards
 */
public record Peephole(
        InstructionSet isa, List<Insn> source, List<Insn> target, SideConditions conditions, boolean returns)
        implements Proposition {
    public Peephole with(SideConditions others) {
        return new Peephole(isa, source, target, others, returns);
    }

    public Peephole with(List<Insn> otherSource, List<Insn> otherTarget) {
        return new Peephole(isa, otherSource, otherTarget, conditions, returns);
    }

    public Stream<Insn> insns() {
        return Stream.concat(source.stream(), target.stream());
    }

    /** What either side writes, and must agree. */
    public Places results() {
        return ReadsAndWrites.of(source)
                .writes()
                .or(ReadsAndWrites.of(target).writes())
                .without(conditions.dead());
    }

    /**
     * The same with other registers. One that is dead need not be where it becomes the same as a result.
     *
     * @param results this peephole's {@link #results}
     */
    public Peephole renamed(UnaryOperator<Register> names, Places results) {
        return with(
                        source.stream().map(insn -> insn.renamed(names)).toList(),
                        target.stream().map(insn -> insn.renamed(names)).toList())
                .with(conditions.withDead(conditions.dead().renamed(names).without(results.renamed(names))));
    }

    /** The variables for registers, in order of appearance. */
    public List<Register> variables() {
        return insns().flatMap(insn -> insn.registers().stream())
                .filter(Register::isVariable)
                .distinct()
                .toList();
    }

    /** The instructions of the source that name their memory as this one does. */
    public Set<Integer> namingAlike(int insn) {
        return naming(isa.printAccess(source.get(insn)));
    }

    Set<Integer> naming(String operand) {
        return IntStream.range(0, source.size())
                .filter(i -> isa.printAccess(source.get(i))
                        .replaceAll("[\\s#]", "")
                        .equals(operand.replaceAll("[\\s#]", "")))
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Each pair of an instruction from either set, the earlier first. */
    public static Set<List<Integer>> pairs(Set<Integer> ones, Set<Integer> others) {
        return ones.stream()
                .flatMap(one -> others.stream().map(other -> List.of(Math.min(one, other), Math.max(one, other))))
                .collect(Collectors.toSet());
    }

    @Override
    public Places live() {
        return Places.ALL.without(conditions.dead());
    }

    /** A constant that is poison does not hold, and cannot be written. */
    @Override
    public InitialState initialState(boolean exact) {
        Environment environment = new Environment(Layout.DEFAULT);
        Terms terms = environment.terms();
        InitialState initial = new InitialState(terms, exact ? FloatUnit.EXACT : FloatUnit.forAnyRounding(terms));
        Lowering lowering = new Lowering(environment, site -> terms.variable(site.width()), false);
        java.util.function.Function<Value, Term> defined = value -> {
            Lane lane = lowering.lanes(value).getFirst();
            initial.assume(lane.poison().or(lowering.undefined()).not());
            return lane.bits();
        };
        for (Insn insn : source) {
            for (int i = 0; i < insn.atoms().size(); i++) {
                if (insn.atoms().get(i) instanceof Atom.Unknown(String name)
                        && insn.opcode().fields().get(i) instanceof Encoding.OfNumber field
                        && !conditions.lets().containsKey(name)) {
                    initial.fix(name, defined.apply(Variable.symbol(name, RowLearner.TYPE)));
                    initial.assume(field.bounds(initial.named(name)));
                }
            }
        }
        conditions.lets().forEach((name, value) -> initial.fix(name, defined.apply(value)));
        conditions.tests().forEach(test -> initial.assume(defined.apply(test)));
        return initial;
    }

    @Override
    public boolean isDead(MemoryAccess store, InitialState initial) {
        return conditions.deadSlots().contains(store.insn()) || (returns && isBelow(0, store, initial));
    }

    @Override
    public boolean areApart(MemoryAccess earlier, MemoryAccess later, InitialState initial) {
        return conditions.apart().contains(List.of(earlier.insn(), later.insn()))
                || (returns && isFrameAndForeign(0, earlier, later, initial));
    }
}
