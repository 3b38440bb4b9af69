package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.asm.pattern.Peephole;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites a file of assembly in passes, the rules with the longest sources first, and keeps all its other text. */
public final class AssemblyRewriter {
    private static final Pattern BLANK_REST = Pattern.compile("\\h*+(?:\\r?\\n|\\z)");

    private final InstructionSet isa;
    private final List<RuleMatcher> matchers;
    private final Map<String, Optional<KnownInsn>> known = new HashMap<>();

    private AssemblyRewriter(InstructionSet isa, List<Peephole> rules) {
        this.isa = isa;
        this.matchers = rules.stream()
                .filter(rule -> rule.isa() == isa)
                .sorted(Comparator.comparingInt(rule -> -rule.source().size()))
                .map(RuleMatcher::new)
                .toList();
    }

    /** A rule that saves no instruction fires only in the first pass, so the passes end. */
    public static String apply(List<Peephole> rules, String text) {
        Listing listing = Listing.of(text);
        AssemblyRewriter rewriter = new AssemblyRewriter(listing.isa(), rules);
        String current = text;
        for (String next = rewriter.pass(listing, true);
                !next.equals(current);
                next = rewriter.pass(Listing.of(listing.isa(), current), false)) {
            current = next;
        }
        return current;
    }

    /** Each rewrite keeps all that was live in this pass's file, so one analysis serves all that do not overlap. */
    private String pass(Listing listing, boolean first) {
        FlowGraph graph = new FlowGraph(
                listing,
                text -> known.computeIfAbsent(text, _ -> isa.read(text, false).map(insn -> KnownInsn.of(isa, insn))));
        Frames frames = new Frames(graph);
        RuleMatcher.Surroundings file =
                new RuleMatcher.Surroundings(graph, frames, new Liveness(graph, frames), new BitSet());
        Map<Integer, List<Insn>> edits = new TreeMap<>();
        for (RuleMatcher matcher : matchers) {
            for (int place = 0; place < graph.nodes.size() && (first || matcher.shrinks()); place++) {
                matcher.at(place, file).ifPresent(firing -> {
                    file.taken()
                            .set(firing.matched().getFirst(), firing.matched().getLast() + 1);
                    firing.matched().forEach(each -> edits.put(each, List.of()));
                    edits.put(firing.matched().getLast(), firing.target());
                });
            }
        }
        return edited(listing.text(), graph, edits);
    }

    /** A statement that goes takes its line with it, where that holds nothing else. */
    private String edited(String text, FlowGraph graph, Map<Integer, List<Insn>> edits) {
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Map.Entry<Integer, List<Insn>> edit : edits.entrySet()) {
            Listing.Entry entry = graph.nodes.get(edit.getKey()).entry();
            String indent = text.substring(text.lastIndexOf('\n', entry.start()) + 1, entry.start());
            Matcher rest = BLANK_REST.matcher(text).region(entry.end(), text.length());
            boolean wholeLine = edit.getValue().isEmpty() && indent.isBlank() && rest.lookingAt();
            out.append(text, done, entry.start() - (wholeLine ? indent.length() : 0));
            out.append(edit.getValue().stream()
                    .map(isa::print)
                    .collect(Collectors.joining(newline + (indent.isBlank() ? indent : "\t"))));
            done = wholeLine ? rest.end() : entry.end();
        }
        return out.append(text, done, text.length()).toString();
    }
}
