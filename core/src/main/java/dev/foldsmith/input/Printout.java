package dev.foldsmith.input;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Limits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites the functions of Alive2's printout as LLVM IR, line for line. Alive2 prints a range or noundef attribute as
 * an instruction of its own, which here goes back to the parameter, call, load or return that it came from.
 */
final class Printout {
    private static final int LONGEST_LINE = 20_000;
    private static final Pattern SIGN = Pattern.compile("(?m)^\\h*+(=>|#\\d++:)\\h*+$");
    private static final Pattern NAME = Pattern.compile("%[\\w.$#%-]+");
    private static final Pattern HEADER = Pattern.compile("define ([^@]*+@.*?\\()(.*?)\\)((?: [a-z][^ ]*+)*+) \\{");
    private static final Pattern PARAMETER = Pattern.compile("[\\w>}\\]]((?: [a-z][\\w()]*+)*+) (%[\\w.$-]++)");
    private static final Pattern OF_RESULT =
            Pattern.compile(" (noundef|nonnull|(nofpclass|align|dereferenceable\\w*)\\(\\d+\\))");
    private static final Pattern RANGE =
            Pattern.compile("(%\\S++) = !range [^%]*+(%[^ ,]++), (i\\d++ -?\\d++), i\\d++ (-?\\d++)(, welldefined)?");
    private static final Pattern DEFINED = Pattern.compile("assume_welldefined [^%]*+(%\\S++)");

    private static final Pattern THREE_WAY = Pattern.compile("@llvm\\.[su]cmp\\(");

    private final List<String> lines;
    private final int firstLine;
    private final Map<String, String> aliases = new HashMap<>();

    private Printout(List<String> lines, int firstLine) {
        this.lines = lines;
        this.firstLine = firstLine;
    }

    static boolean isPrintout(String text) {
        return SIGN.matcher(text).find();
    }

    static String translate(Passage passage) {
        List<String> lines = new ArrayList<>(passage.text()
                .lines()
                .map(line -> line.replaceAll("\\h+", " ").strip())
                .toList());
        for (int i = 0, start = -1; i < lines.size(); i++) {
            String line = lines.get(i);
            Limits.check(line.length(), LONGEST_LINE, "the length of a line of Alive2's printout", passage.line() + i);
            if (line.startsWith("define ")) {
                start = i;
            } else if (line.equals("}") && start >= 0) {
                Limits.check(
                        i - start,
                        4 * Limits.INSTRUCTIONS,
                        "the number of lines of a function in Alive2's printout",
                        passage.line() + start);
                new Printout(lines.subList(start, i), passage.line() + start).function();
                start = -1;
            } else if (line.matches("@\\S+ = \\w+ \\d+ bytes.*")) {
                lines.set(i, "");
            }
        }
        return String.join("\n", lines);
    }

    private void function() {
        lines.replaceAll(Printout::withPlainNames);
        header();
        for (int i = 1; i < lines.size(); i++) {
            boolean endsBlock = i + 1 == lines.size()
                    || lines.get(i + 1).isEmpty()
                    || lines.get(i + 1).endsWith(":");
            String line = NAME.matcher(lines.get(i))
                    .replaceAll(name -> Matcher.quoteReplacement(aliases.getOrDefault(name.group(), name.group())));
            lines.set(i, "");
            Matcher range = RANGE.matcher(line);
            Matcher defined = DEFINED.matcher(line);
            if (range.matches()) {
                range(range, i);
            } else if (defined.matches()) {
                promise(defined.group(1), "noundef", ", !noundef !{}", i, !isAdjacent(defined.group(1), i));
            } else {
                boolean stops = endsBlock && line.equals("assume i1 0");
                lines.set(i, stops ? "unreachable" : PrintoutInstruction.translate(line, firstLine + i));
            }
        }
        dropEmptyInit();
    }

    private static String withPlainNames(String line) {
        String labelled = line.matches("[%#]+[\\w.$-]+:") ? line.replaceFirst("[%#]+", "") : line;
        return NAME.matcher(labelled)
                .replaceAll(name -> Matcher.quoteReplacement(
                        "%" + name.group().replaceFirst("%#?", "").replaceAll("[#%]", ".")));
    }

    /** Alive2 repeats a parameter's attributes at each use, and prints those of the result last. */
    private void header() {
        Matcher header = HEADER.matcher(lines.getFirst());
        if (!header.matches()) {
            return;
        }
        PARAMETER
                .matcher(header.group(2))
                .results()
                .filter(parameter -> !parameter.group(1).isEmpty())
                .forEach(parameter -> {
                    Pattern use = Pattern.compile(
                            Pattern.quote(parameter.group(1).strip() + " " + parameter.group(2)) + "(?![\\w.$-])");
                    lines.subList(1, lines.size())
                            .replaceAll(
                                    line -> use.matcher(line).replaceAll(Matcher.quoteReplacement(parameter.group(2))));
                });
        String returned = OF_RESULT
                .matcher(header.group(3))
                .results()
                .map(each -> each.group())
                .collect(joining());
        String behaviour = OF_RESULT
                .matcher(header.group(3))
                .replaceAll("")
                .replaceAll("(denormal[\\w-]*)=(\\S+)", "\"$1\"=\"$2\"");
        lines.set(0, "define" + returned + " " + header.group(1) + header.group(2) + ")" + behaviour + " {");
    }

    private void range(Matcher range, int at) {
        String value = range.group(2);
        String type = range.group(3).split(" ", -1)[0];
        boolean defined = range.group(5) != null;
        String attribute = "range(" + range.group(3) + ", " + range.group(4) + ")" + (defined ? " noundef" : "");
        boolean usedWithout = lines.subList(1, lines.size()).stream()
                .flatMap(line ->
                        NAME.matcher(line.substring(line.indexOf('=') + 1)).results())
                .anyMatch(name -> name.group().equals(value));
        List<String> returns =
                lines.stream().filter(line -> line.startsWith("ret ")).toList();
        aliases.put(range.group(1), value);
        if (isAdjacent(value, at) && THREE_WAY.matcher(lines.get(previous(at))).find() && isMinusOneToTwo(range)) {
            return;
        }
        if (range.group(1).startsWith("%range_")
                && returns.size() == 1
                && returns.getFirst().endsWith(" " + range.group(1))
                && !isInit(at)) {
            lines.set(0, "define " + attribute + lines.getFirst().substring("define".length()));
        } else {
            String metadata = ", !range !{" + range.group(3) + ", " + type + " " + range.group(4) + "}"
                    + (defined ? ", !noundef !{}" : "");
            promise(value, attribute, metadata, at, usedWithout || !(isInit(at) || isAdjacent(value, at)));
        }
    }

    /** Alive2 gives this range to every three-way comparison. */
    private static boolean isMinusOneToTwo(Matcher range) {
        String[] low = range.group(3).substring(1).split(" ", -1);
        BigInteger next = new BigInteger(low[1]).add(BigInteger.ONE);
        return range.group(4).equals("2")
                && range.group(5) == null
                && (next.signum() == 0 || String.valueOf(next.getLowestSetBit()).equals(low[0]));
    }

    private boolean isInit(int at) {
        return lines.get(1).equals("init:") && lines.subList(2, at).stream().allMatch(String::isEmpty);
    }

    private boolean isAdjacent(String value, int at) {
        return lines.get(previous(at)).startsWith(value + " = ");
    }

    private int previous(int at) {
        int before = at - 1;
        while (lines.get(before).isEmpty()) {
            before--;
        }
        return before;
    }

    /** Adds the promise to the parameter, or to the call or load just before. */
    private void promise(String value, String attribute, String metadata, int at, boolean misplaced) {
        String definition = lines.get(previous(at));
        Matcher parameter = Pattern.compile(Pattern.quote(value) + "(?=[,)])").matcher(lines.getFirst());
        if (!misplaced && isInit(at) && parameter.find()) {
            lines.set(0, parameter.replaceFirst(Matcher.quoteReplacement(attribute + " " + value)));
        } else if (!misplaced && definition.startsWith(value + " = load ")) {
            lines.set(previous(at), definition + metadata);
        } else if (!misplaced && definition.startsWith(value + " = call ")) {
            String head = " call( (nnan|ninf|nsz|arcp|contract|afn|reassoc|fast))*";
            lines.set(previous(at), definition.replaceFirst(head, "$0 " + attribute));
        } else {
            throw Refusal.cannot(
                    firstLine + at,
                    "this " + attribute + " on " + value
                            + " cannot be read back from Alive2's printout: give the LLVM IR");
        }
    }

    private void dropEmptyInit() {
        for (int i = 2; i < lines.size() && isInit(i); i++) {
            if (lines.get(i).startsWith("br label ")) {
                lines.set(1, "");
                lines.set(i, "");
            }
        }
    }
}
