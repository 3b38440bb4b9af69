package dev.foldsmith.input;

import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An input's text as passages, and the choice of a pair among the functions of IR that they define. */
final class Report {
    static final int MAX_FUNCTIONS = 2000;

    private final String source;
    private final List<Passage> passages;
    private final NavigableSet<Integer> blocks = new TreeSet<>();
    private final List<Defined> written;
    private final boolean inBlocks;

    /** Where no fenced block holds anything to read, the whole text is one passage. */
    Report(String source, String text) {
        this.source = source;
        List<Passage> fenced = Markdown.codeBlocks(text).stream()
                .flatMap(block -> block.sides().stream())
                .toList();
        Passage whole = new Passage(text, 1);
        this.inBlocks = fenced.stream().anyMatch(block -> block.hasDefinition() || Souper.isSouper(block.text()))
                || (!whole.hasDefinition()
                        && fenced.stream().anyMatch(block -> block.language().isPresent() || Fragments.areIn(block)));
        this.passages = inBlocks ? fenced : whole.sides();
        passages.forEach(passage -> blocks.add(passage.line()));
        this.written = definitions(passage -> !Printout.isPrintout(passage.text()));
    }

    String source() {
        return source;
    }

    /** Whether the passages are the fenced blocks of Markdown. */
    boolean isInBlocks() {
        return inBlocks;
    }

    List<Passage> passages() {
        return passages;
    }

    /** All functions, but for those of Alive2's printout where it only echoes a named pair. */
    List<Defined> functions() {
        return Pairing.hasNamedPair(written) || passages.stream().noneMatch(each -> Printout.isPrintout(each.text()))
                ? written
                : definitions(_ -> true);
    }

    /** The matches of the first reading that has a pair, or none. A report may hold much else beside its pair. */
    List<Pairing.Match> matches() {
        List<Defined> all = functions();
        List<Pairing.Match> plain = Pairing.find(all);
        if (!Pairing.hasNamedPair(all) || !plain.stream().allMatch(Pairing.Match::isPair)) {
            passages.forEach(Passage::checkHeaders);
        }
        return Stream.<Supplier<List<Pairing.Match>>>of(
                        () -> plain,
                        () -> withinBlocks(definitions(passage -> Printout.isPrintout(passage.text()))),
                        () -> blocks.size() > 1 ? Pairing.firstWithLast(written) : List.of(),
                        () -> withinBlocks(written),
                        () -> Pairing.find(written))
                .map(Supplier::get)
                .filter(matches -> matches.stream().anyMatch(Pairing.Match::isPair))
                .findFirst()
                .orElse(List.of());
    }

    private List<Pairing.Match> withinBlocks(List<Defined> functions) {
        return functions.stream()
                .collect(Collectors.groupingBy(each -> blockAt(each.line()), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(block -> Pairing.find(block).stream())
                .filter(Pairing.Match::isPair)
                .toList();
    }

    private int blockAt(int line) {
        return Objects.requireNonNullElse(blocks.floor(line), blocks.first());
    }

    /** Which blocks hold these lines, where there was a choice. */
    List<String> origin(int sourceLine, int targetLine) {
        int first = blockAt(sourceLine);
        int second = blockAt(targetLine);
        return blocks.size() == 1
                ? List.of()
                : List.of("of " + blocks.size() + " code blocks, "
                        + (first == second
                                ? "the one at line " + first + " was used"
                                : "the one at line %d gave the source, and the one at line %d the target"
                                        .formatted(first, second)));
    }

    private List<Defined> definitions(Predicate<Passage> wanted) {
        List<Defined> functions = new ArrayList<>();
        Declarations.ofParts(
                        passages.stream().filter(wanted).map(Passage::tokens).toList())
                .forEach(module -> module.definitions()
                        .forEach(each -> functions.add(new Defined(source, module, each, each.line(), false))));
        Limits.check(functions.size(), MAX_FUNCTIONS, "the number of functions in an input", 0);
        return functions;
    }
}
