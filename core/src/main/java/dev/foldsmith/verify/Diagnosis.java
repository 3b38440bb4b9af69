package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.loop.Difference;
import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Footprint;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.syntax.InstructionPrinter;
import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells what goes wrong on an input, in the terms of the IR. */
final class Diagnosis {
    private Diagnosis() {}

    /** A refutation, or no answer where the counterexample is in doubt. */
    static Verdict verdict(Claim claim, Refinement refinement, Answer.Found input) {
        String reason = refinement.failures(refinement.source()).stream()
                .filter(failure -> isTrue(failure.when(), input))
                .findFirst()
                .orElseThrow()
                .reason();
        Function source = claim.pair().source();
        List<Counterexample.Input> inputs = source.variables().stream()
                .map(variable -> valueOf(variable, refinement.input(variable), input))
                .toList();
        Map<String, String> results = new LinkedHashMap<>();
        if (!(source.returnType() instanceof Type.None)) {
            results.put("source", result(source.returnType(), refinement.source(), input));
            results.put("target", result(source.returnType(), refinement.target(), input));
        }
        List<String> doubts = refinement.doubts(term -> isTrue(term, input));
        results.putAll(Footprint.of(refinement, claim.pair().has(Op.CALL), input::evaluate));
        Counterexample example = new Counterexample(reason, inputs, results);
        return doubts.isEmpty()
                ? new Verdict.Refuted(example, BuiltinVerifier.NAME)
                : new Verdict.InDoubt(
                        example.withFailure(
                                "not proved: " + reason + " (but only where " + String.join(", or ", doubts) + ")"),
                        BuiltinVerifier.NAME);
    }

    /** The same for two runs. */
    static Counterexample of(Difference runs, Type type) {
        Answer.Found none = new Answer.Found(Map.of());
        Map<String, String> results = new LinkedHashMap<>();
        if (!type.equals(Type.VOID)) {
            results.put("source", describe(type, runs.source(), none));
            results.put("target", runs.target().isEmpty() ? "no return" : describe(type, runs.target(), none));
        }
        results.putAll(runs.memory());
        return new Counterexample(
                runs.failure(),
                runs.inputs().entrySet().stream()
                        .map(each -> valueOf(each.getKey(), each.getValue(), none))
                        .toList(),
                results);
    }

    private static Counterexample.Input valueOf(Variable variable, List<Lane> lanes, Answer.Found input) {
        Type type = variable.type();
        boolean number = type.isNumber() && !isTrue(lanes.getFirst().poison(), input);
        return new Counterexample.Input(
                variable.name(),
                describe(type, lanes, input),
                number ? Literal.ofBits(type, input.evaluate(lanes.getFirst().bits())) : null);
    }

    private static String result(Type type, Execution run, Answer.Found input) {
        return isTrue(run.undefined(), input)
                ? "undefined behaviour"
                : isTrue(run.returned(), input) ? describe(type, run.result(), input) : "no return";
    }

    private static boolean isTrue(Term term, Answer.Found input) {
        return input.evaluate(term).signum() != 0;
    }

    private static String describe(Type type, List<Lane> lanes, Answer.Found input) {
        List<String> scalars = new ArrayList<>();
        for (Type leaf : type.leaves()) {
            Lane lane = lanes.get(scalars.size());
            BigInteger bits = input.evaluate(lane.bits());
            scalars.add(
                    isTrue(lane.poison(), input)
                            ? "poison"
                            : leaf instanceof Type.Ptr && bits.signum() != 0
                                    ? "0x" + bits.toString(16)
                                    : InstructionPrinter.literal(Literal.ofBits(leaf, bits)));
        }
        String all = String.join(", ", scalars);
        return type instanceof Type.Vector
                ? "<" + all + ">"
                : type.leaves().equals(List.of(type)) ? all : "{" + all + "}";
    }
}
