package dev.foldsmith.asm.pattern;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.MachineRule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints pairs and rules as {@link PeepholeReader} reads them. */
public final class PeepholePrinter {
    static final String VERSION = "1";

    private final Peephole peephole;
    private final InstructionSet isa;
    private final SideConditions conditions;

    public PeepholePrinter(Peephole peephole) {
        this.peephole = peephole;
        this.isa = peephole.isa();
        this.conditions = peephole.conditions();
    }

    public List<String> lines(List<Insn> insns) {
        return insns.stream().map(isa::print).toList();
    }

    /** The rule's file. What must fit an encoding and what a gap may hold follow from the rest, and are there to be read. */
    public String rule() {
        return file(Stream.of(List.of(MachineRule.HEADER + " " + VERSION), stated(), encodings(), gaps())
                .flatMap(List::stream));
    }

    /** A pair's file, which names what is live. */
    public String pair() {
        Places nameable = Places.of(Stream.concat(isa.registers(false).stream(), isa.registers(true).stream()))
                .or(Places.FLAGS);
        Places live = peephole.live()
                .and(nameable)
                .without(peephole.returns() ? isa.convention().preserved() : Places.NONE);
        Stream<String> liveOut = live.equals(nameable)
                ? Stream.empty()
                : Stream.of("live-out: " + (live.isEmpty() ? "none" : String.join(", ", PlaceNames.print(isa, live))));
        return file(Stream.concat(
                liveOut, new PeepholePrinter(peephole.with(conditions.withDead(Places.NONE))).stated().stream()));
    }

    /** The rule on one line. */
    public String text() {
        return (stated().isEmpty() ? "" : String.join("; ", stated()) + " |= ")
                + String.join("; ", lines(peephole.source())) + " => "
                + (peephole.target().isEmpty() ? "nothing" : String.join("; ", lines(peephole.target())));
    }

    private String file(Stream<String> comments) {
        return comments.map(line -> isa.comment() + " " + line + "\n").collect(Collectors.joining())
                + side("src", peephole.source())
                + side("tgt", peephole.target());
    }

    private String side(String label, List<Insn> insns) {
        return label + ":\n"
                + lines(insns).stream().map(line -> "    " + line + "\n").collect(Collectors.joining())
                + (peephole.returns() ? "    ret\n" : "");
    }

    private String access(int insn) {
        return isa.printAccess(peephole.source().get(insn));
    }

    private List<String> stated() {
        List<String> lines = new ArrayList<>();
        List<String> dead = new ArrayList<>(PlaceNames.print(isa, conditions.dead()));
        conditions.deadSlots().stream().sorted().map(this::access).distinct().forEach(dead::add);
        if (!dead.isEmpty()) {
            lines.add("dead: " + String.join(", ", dead));
        }
        conditions.differ().stream()
                .collect(Collectors.groupingBy(
                        pair -> isa.name(pair.getFirst()),
                        TreeMap::new,
                        Collectors.mapping(pair -> isa.name(pair.getLast()), Collectors.toCollection(TreeSet::new))))
                .forEach((one, others) -> lines.add("differ: " + one + " from " + String.join(", ", others)));
        conditions.apart().stream()
                .map(pair ->
                        "apart: " + pair.stream().map(this::access).sorted().collect(Collectors.joining(", ")))
                .distinct()
                .sorted()
                .forEach(lines::add);
        conditions.lets().forEach((name, value) -> lines.add("let: " + name + " = " + Infix.print(value)));
        conditions.tests().forEach(test -> lines.add("if: " + Infix.print(test)));
        return lines;
    }

    /** What the target's fields ask of constants, beyond what the source's have shown. */
    private List<String> encodings() {
        Set<String> lines = new LinkedHashSet<>(encodings(peephole.target()));
        encodings(peephole.source()).forEach(lines::remove);
        return List.copyOf(lines);
    }

    private List<String> encodings(List<Insn> insns) {
        List<String> lines = new ArrayList<>();
        for (Insn insn : insns) {
            for (int i = 0; i < insn.atoms().size(); i++) {
                if (insn.atoms().get(i) instanceof Atom.Unknown(String name)
                        && insn.opcode().fields().get(i) instanceof Encoding.OfNumber field) {
                    lines.add("fits: " + name + " is " + field.words());
                } else if (insn.atoms().get(i) instanceof Atom.Unknown(String name) && isa.symbolAlignment(insn) > 1) {
                    lines.add("fits: " + name + " is a multiple of " + isa.symbolAlignment(insn));
                }
            }
        }
        return lines;
    }

    /** A gap moves above the instructions before it, so the two must not depend on each other. */
    private List<String> gaps() {
        List<Insn> source = peephole.source();
        List<String> lines = new ArrayList<>();
        Places stack = isa.convention().stackPointer().places();
        for (int cut = 1;
                cut < source.size() && !ReadsAndWrites.of(source).writes().meets(stack);
                cut++) {
            ReadsAndWrites before = ReadsAndWrites.of(source.subList(0, cut));
            Places needed = before.reads()
                    .or(before.writes()
                            .and(ReadsAndWrites.of(source.subList(cut, source.size()))
                                    .reads()));
            List<String> unread = new ArrayList<>(PlaceNames.print(isa, before.writes()));
            List<String> unwritten = new ArrayList<>(PlaceNames.print(isa, needed));
            for (int i = 0; i < cut; i++) {
                ReadsAndWrites own = ReadsAndWrites.of(source.subList(i, i + 1));
                unread.addAll(own.stores() ? List.of(access(i)) : List.of());
                unwritten.addAll(own.touchesMemory() ? List.of(access(i)) : List.of());
            }
            lines.add(
                    "gap after " + cut + ": " + forbidden("reads", unread) + ", and " + forbidden("writes", unwritten));
        }
        return lines;
    }

    private static String forbidden(String verb, List<String> names) {
        return verb
                + (names.isEmpty()
                        ? " anything"
                        : " no " + names.stream().distinct().collect(Collectors.joining(" or ")));
    }
}
