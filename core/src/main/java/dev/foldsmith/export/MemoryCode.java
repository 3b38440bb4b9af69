package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.List;

/** The checks on addresses, loads and shuffles that their matchers leave out, and on the module and function around them. */
record MemoryCode(Fold fold, Names names, ConstantCode constants) {
    /** A longer scan would cost compile time at every match. */
    private static final String IS_FRESH = """
      [&](Instruction *Load) {
      unsigned Limit = 32;
      for (Instruction *Next = Load; Next && Limit && !Next->mayWriteToMemory(); Next = Next->getNextNode(), --Limit)
      if (Next == &I)
      return true;
      return false;
      }""";

    void requireLayout(Code code) {
        Pair pair = fold.rule.pair();
        String reason = "The fold is proved only for this data layout.";
        if (pair.has(Op.LOAD) || pair.has(Op.BITCAST)) {
            code.require(
                    Expression.of(pair.layout().bigEndian() ? "Q.DL.isBigEndian()" : "Q.DL.isLittleEndian()"), reason);
        }
        if (pair.scalarTypes().contains(Type.PTR)) {
            code.require(
                    Expression.operator(
                            "Q.DL.getPointerSizeInBits() == " + pair.layout().pointerBits()),
                    reason);
            code.require(
                    Expression.operator(
                            "Q.DL.getIndexSizeInBits(0) == " + pair.layout().indexBits()),
                    reason);
        }
    }

    /** A {@code swifterror} pointer can only be loaded from, so a source that does more with a pointer never meets one. */
    void requireNoSwiftError(Code code) {
        for (Variable input : fold.source.variables()) {
            if (!fold.users(input).isEmpty()
                    && fold.users(input).stream().allMatch(user -> user.op() == Op.LOAD)
                    && fold.created().stream().anyMatch(each -> each.operands().contains(input))) {
                code.require(Expression.of(names.of(input) + "->isSwiftError()").not());
            }
        }
    }

    void requireFresh(Instruction load, Code code) {
        if (load != fold.root) {
            code.require(
                    names.helper("IsFresh", IS_FRESH, Expression.of(names.instruction(load))),
                    "Nothing may write to memory after the load.");
        }
    }

    /** It needs the types to be checked. */
    void requireDetail(Instruction node, Code code) {
        if (node.op() == Op.LOAD) {
            code.require(Expression.of(names.as("LoadInst", node) + "isSimple()"));
            if (node.numbers().getFirst() > 1) {
                code.require(Expression.operator(names.as("LoadInst", node) + "getAlign() >= "
                        + node.numbers().getFirst()));
            }
        } else if (node.op() == Op.GETELEMENTPTR && !Matchers.isLiteral(node.operand(2), 1)) {
            requireSize(node, code);
        } else if (node.detail() instanceof OpenMask mask) {
            requireMask(node, mask, code);
        }
    }

    /** A symbolic size that nothing else gives a value takes the element's. */
    private void requireSize(Instruction address, Code code) {
        String size = (address == fold.root ? "" : names.of(address)) + "Size";
        code.declare(
                "TypeSize ",
                size,
                "Q.DL.getTypeAllocSize(" + names.as("GetElementPtrInst", address) + "getSourceElementType())");
        Value wanted = address.operand(2);
        if (wanted instanceof Literal literal) {
            code.require(Expression.operator(size + " == TypeSize::getFixed(" + literal.value() + ")"));
            return;
        }
        String width = Names.width(wanted.type()).text();
        code.require(Expression.of(size + ".isFixed()"));
        code.require(Expression.of("isIntN(" + width + ", " + size + ".getFixedValue())"));
        if (wanted instanceof Variable symbol && !constants.isBound(symbol)) {
            code.statement("APInt " + names.of(symbol) + "(" + width + ", " + size + ".getFixedValue());");
            constants.bindLocally(symbol);
        } else {
            code.require(Expression.operator("%s == " + size + ".getFixedValue()", constants.number(wanted)));
        }
    }

    private void requireMask(Instruction shuffle, OpenMask mask, Code code) {
        Matchers matchers = new Matchers(fold, names);
        String name = matchers.mask(shuffle);
        Instruction first =
                fold.source.instructions(each -> each.detail().equals(mask)).getFirst();
        if (first != shuffle) {
            code.require(Expression.operator(name + " == " + matchers.mask(first)));
            return;
        }
        for (int lane = 0; lane < mask.picks().size(); lane++) {
            List<Integer> picks = mask.picks().get(lane);
            if (picks.size() < 2 * shuffle.operand(0).type().leaves().size()) {
                code.require(Expression.of(picks.stream()
                        .map(pick -> ", " + pick)
                        .collect(joining("", "is_contained({PoisonMaskElem", "}, " + name + "[" + lane + "])"))));
            }
        }
    }
}
