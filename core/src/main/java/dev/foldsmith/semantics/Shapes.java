package dev.foldsmith.semantics;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The meaning of instructions that move scalars between the places of vectors and aggregates. */
final class Shapes {
    private Shapes() {}

    static List<Lane> lower(Instruction instruction, List<List<Lane>> in, Layout layout) {
        List<Lane> first = in.getFirst();
        if (first.isEmpty()) {
            return first;
        }
        Lane any = first.getFirst();
        Lane poison = any.withPoison(any.poison().like(1));
        return switch (instruction.op()) {
            case EXTRACTELEMENT -> {
                Lane index = in.get(1).getFirst();
                Lane picked = poison;
                for (int i = 0; i < first.size(); i++) {
                    picked = first.get(i).or(is(index, i), picked);
                }
                yield List.of(picked.poisonedIf(index.poison()));
            }
            case INSERTELEMENT -> {
                Lane index = in.get(2).getFirst();
                Lane inserted = in.get(1).getFirst();
                Term inside = IntStream.range(0, first.size())
                        .mapToObj(i -> is(index, i))
                        .reduce(Term::or)
                        .orElseThrow();
                yield IntStream.range(0, first.size())
                        .mapToObj(i -> inserted.or(is(index, i), first.get(i)))
                        .map(lane -> lane.poisonedIf(index.poison().or(inside.not())))
                        .toList();
            }
            case SHUFFLEVECTOR ->
                instruction.numbers().stream()
                        .map(i -> i < 0 ? poison : in.get(i / first.size()).get(i % first.size()))
                        .toList();
            case EXTRACTVALUE ->
                first.subList(
                        position(instruction),
                        position(instruction) + instruction.type().leaves().size());
            case INSERTVALUE -> {
                List<Lane> changed = new ArrayList<>(first);
                Collections.copy(changed.subList(position(instruction), changed.size()), in.get(1));
                yield changed;
            }
            case BITCAST -> reinterpret(instruction.type(), first, layout);
            default -> throw Lowering.withoutMeaning(instruction.op());
        };
    }

    private static Term is(Lane index, int lane) {
        Term wide = index.bits().resize(Math.max(index.bits().width(), 16));
        return wide.eq(wide.like(lane));
    }

    /** How many scalars lie before the member. */
    private static int position(Instruction instruction) {
        Type type = instruction.operand(0).type();
        int position = 0;
        for (int index : instruction.numbers()) {
            if (type instanceof Type.Struct struct) {
                position += struct.fields().stream()
                        .limit(index)
                        .mapToInt(field -> field.leaves().size())
                        .sum();
                type = struct.fields().get(index);
            } else {
                type = ((Type.Array) type).element();
                position += index * type.leaves().size();
            }
        }
        return position;
    }

    /** A lane of a bitcast is poison where any lane that it overlaps is. */
    private static List<Lane> reinterpret(Type to, List<Lane> lanes, Layout layout) {
        if (!to.scalar().isNumber()) {
            return lanes;
        }
        List<Lane> lowFirst = layout.bigEndian() ? lanes.reversed() : lanes;
        int from = lanes.getFirst().bits().width();
        int width = to.scalar().bits();
        List<Lane> result = new ArrayList<>();
        for (int start = 0; start < to.bits(); start += width) {
            List<Lane> overlapped = lowFirst.subList(start / from, (start + width - 1) / from + 1);
            result.add(Lane.of(
                    overlapped.reversed().stream()
                            .map(Lane::bits)
                            .reduce(Term::concat)
                            .orElseThrow()
                            .extract(start % from, width),
                    overlapped.stream().map(Lane::poison).reduce(Term::or).orElseThrow()));
        }
        return layout.bigEndian() ? result.reversed() : result;
    }
}
