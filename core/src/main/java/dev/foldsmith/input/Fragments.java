package dev.foldsmith.input;

import dev.foldsmith.syntax.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds bare instructions among prose, and tells which are the source and which the target. */
final class Fragments {
    private static final int LONGEST_LINE = 2000;
    private static final String ARROW = "(?:={1,3}>|-{1,3}>|[→⇒⟶⟹])";
    private static final Pattern ARROWS = Pattern.compile(ARROW);
    private static final Pattern ARROW_IN_COMMENT = Pattern.compile("(?:;++|//) ?" + ARROW);
    private static final Pattern DEFINITION = Pattern.compile("(" + FragmentLine.NAME + ") ?= ?(.++)");
    private static final Pattern EFFECT = Pattern.compile("(?:store|(?:tail )?call|br|switch|invoke) .*[%@].*+|ret (?:"
            + FragmentLine.TYPE + "|[%\\d-]).*+|fence .*+|unreachable");
    private static final Pattern VALUE = Pattern.compile("(?:(?:" + FragmentLine.TYPE + ") )?(?:" + FragmentLine.NAME
            + "|-?\\d[\\w.+-]*+|true|false|poison|undef|null|zeroinitializer)");
    private static final Pattern CONDITION = Pattern.compile("(?i)pre(?:condition)?: ?(.*+)");
    private static final Pattern CONSTANT = Pattern.compile("(C\\d*+) ?=(?!=) ?(.++)");
    private static final Pattern LIKE_CODE = Pattern.compile("%[\\w.]|\\bC\\d*+ ?[=!<>]");
    private static final Pattern TURN =
            Pattern.compile("(?i)\\b(?:after|tgt|target|becomes?|into|expected|wanted|could|should|can)\\b");

    private Fragments() {}

    private enum Kind {
        STEP,
        CONDITION,
        ARROW,
        /** Alive's {@code Name:}. */
        TITLE,
        /** A blank line, a comment or prose. */
        GAP
    }

    private record Line(Kind kind, FragmentLine step) {}

    static boolean areIn(Passage passage) {
        return steps(lines(passage), Kind.STEP).stream()
                .anyMatch(step -> !step.name().isEmpty());
    }

    /** Those around arrows. Without any, the first run of instructions and the last. */
    static List<Fragment> pairs(List<Passage> passages) {
        List<Fragment> pairs = passages.stream()
                .flatMap(passage -> aroundArrows(lines(passage)).stream())
                .toList();
        if (!pairs.isEmpty()) {
            return pairs;
        }
        List<List<FragmentLine>> runs = runs(passages);
        return runs.size() < 2
                ? List.of()
                : List.of(new Fragment(conditions(passages), runs.getFirst(), runs.getLast()));
    }

    /** The sources, each paired with itself. */
    static List<Fragment> sources(List<Passage> passages) {
        List<Fragment> pairs = pairs(passages);
        return pairs.isEmpty()
                ? runs(passages).stream()
                        .map(run -> new Fragment(conditions(passages), run, run))
                        .toList()
                : pairs.stream()
                        .map(pair -> new Fragment(pair.conditions(), pair.source(), pair.source()))
                        .toList();
    }

    private static List<FragmentLine> conditions(List<Passage> passages) {
        return passages.stream()
                .flatMap(passage -> steps(lines(passage), Kind.CONDITION).stream())
                .toList();
    }

    /** The lines that were taken for prose, though they look like code and touch a line that was read. */
    static NavigableSet<Integer> skipped(List<Passage> passages) {
        NavigableSet<Integer> skipped = new TreeSet<>();
        for (Passage passage : passages) {
            List<Line> lines = passage.hasDefinition() ? List.of() : lines(passage);
            for (int i = 0; i < lines.size(); i++) {
                Line line = lines.get(i);
                List<Integer> read = lines.subList(Math.max(0, i - 1), Math.min(lines.size(), i + 2)).stream()
                        .filter(each -> each.kind != Kind.GAP)
                        .map(each -> each.step.line())
                        .toList();
                if (!read.isEmpty()
                        && !read.contains(line.step.line())
                        && LIKE_CODE.matcher(code(line.step.body())).find()) {
                    skipped.add(line.step.line());
                }
            }
        }
        return skipped;
    }

    private static String code(String text) {
        return text.split(";|//", -1)[0].strip();
    }

    private static List<Fragment> aroundArrows(List<Line> lines) {
        List<Fragment> pairs = new ArrayList<>();
        List<Integer> arrows = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).kind == Kind.ARROW)
                .boxed()
                .toList();
        for (int i = 0, start = 0; i < arrows.size(); i++) {
            List<Line> before = lines.subList(start, arrows.get(i));
            List<Line> after =
                    lines.subList(arrows.get(i) + 1, i + 1 < arrows.size() ? arrows.get(i + 1) : lines.size());
            int end = i + 1 < arrows.size() ? endOfTarget(after) : after.size();
            Fragment pair = new Fragment(
                    steps(before, Kind.CONDITION), steps(before, Kind.STEP), steps(after.subList(0, end), Kind.STEP));
            if (!pair.source().isEmpty() && !pair.target().isEmpty()) {
                pairs.add(pair);
            }
            start = arrows.get(i) + 1 + (end == after.size() ? 0 : end);
        }
        return pairs;
    }

    /** Between two arrows, where the next fold begins. With no sign of one, a chain goes on from this target. */
    private static int endOfTarget(List<Line> lines) {
        int end = lines.size();
        boolean begun = false;
        for (int i = 0; i < lines.size(); i++) {
            Kind kind = lines.get(i).kind;
            if (kind == Kind.TITLE || kind == Kind.CONDITION) {
                return i;
            }
            end = begun && kind == Kind.STEP && lines.get(i - 1).kind == Kind.GAP ? i : end;
            begun |= kind == Kind.STEP;
        }
        return end;
    }

    /** A run ends with its block, with a {@code ret}, at a word such as "after", or at a gap before a name is defined anew. */
    private static List<List<FragmentLine>> runs(List<Passage> passages) {
        List<List<FragmentLine>> runs = new ArrayList<>();
        for (Passage passage : passages) {
            boolean whole = passage.hasDefinition();
            List<FragmentLine> run = new ArrayList<>();
            Set<String> names = new HashSet<>();
            int gap = 0;
            for (Line line : lines(passage)) {
                FragmentLine step = line.step;
                boolean again = line.kind == Kind.STEP && !step.name().isEmpty() && !names.add(step.name());
                boolean turns = line.kind == Kind.STEP
                        ? !run.isEmpty() && run.getLast().opcode().equals("ret")
                        : TURN.matcher(step.body()).find();
                int end = whole ? 0 : turns ? run.size() : again ? gap : 0;
                if (end > 0) {
                    runs.add(List.copyOf(run.subList(0, end)));
                    run.subList(0, end).clear();
                    names.clear();
                    gap = 0;
                }
                if (line.kind == Kind.STEP) {
                    run.add(step);
                } else {
                    gap = run.size();
                }
            }
            runs.add(run);
        }
        return runs.stream().filter(run -> !run.isEmpty()).toList();
    }

    private static List<FragmentLine> steps(List<Line> lines, Kind kind) {
        return lines.stream().filter(line -> line.kind == kind).map(Line::step).toList();
    }

    private static List<Line> lines(Passage passage) {
        List<Line> lines = new ArrayList<>();
        int number = passage.line();
        boolean afterArrow = false;
        for (String raw : passage.text().lines().toList()) {
            String text = raw.replaceAll("\\h++", " ").strip();
            String code = ARROW_IN_COMMENT.matcher(text).matches() ? "=>" : code(text);
            if (!lines.isEmpty() && goesOn(lines.getLast(), code)) {
                FragmentLine start = lines.removeLast().step;
                lines.add(line("Pre: " + start.body() + " " + code, text, start.line(), false));
                number++;
                continue;
            }
            String[] sides = ARROWS.split(code, 2);
            Line first = line(sides[0].strip(), text, number, afterArrow);
            lines.add(first);
            afterArrow &= sides[0].isBlank();
            if (sides.length == 2 && (first.kind == Kind.STEP || sides[0].isBlank())) {
                lines.add(new Line(Kind.ARROW, new FragmentLine("", "", number)));
                lines.add(line(sides[1].strip(), text, number, true));
                afterArrow = sides[1].isBlank();
            }
            number++;
        }
        return lines;
    }

    /** Whether the code is more of a precondition, which may break at a connective. */
    private static boolean goesOn(Line last, String code) {
        String start = last.step.body();
        return last.kind == Kind.CONDITION
                && (start.endsWith("&&") || start.endsWith("||") || code.startsWith("&&") || code.startsWith("||"));
    }

    private static Line line(String code, String text, int number, boolean afterArrow) {
        Matcher definition = DEFINITION.matcher(code);
        Matcher condition = CONDITION.matcher(code);
        Matcher constant = CONSTANT.matcher(code);
        FragmentLine bare = new FragmentLine("", code, number);
        Line line;
        if (code.startsWith("Name:")) {
            line = new Line(Kind.TITLE, bare);
        } else if (condition.matches()) {
            line = new Line(Kind.CONDITION, new FragmentLine("", condition.group(1), number));
        } else if (constant.matches()) {
            line = new Line(Kind.STEP, new FragmentLine("%" + constant.group(1), constant.group(2), number));
        } else if (definition.matches()) {
            line = new Line(Kind.STEP, new FragmentLine(definition.group(1), definition.group(2), number));
        } else if (EFFECT.matcher(code).matches()) {
            line = new Line(Kind.STEP, bare);
        } else if (afterArrow
                && (VALUE.matcher(code).matches() || !bare.uses().isEmpty() || code.matches("[-~(]*+C\\d*+\\b.*+"))) {
            line = new Line(Kind.STEP, new FragmentLine("%result.value", code, number));
        } else {
            return new Line(Kind.GAP, new FragmentLine("", text, number));
        }
        Limits.check(code.length(), LONGEST_LINE, "the length of a fragment's line", number);
        return line;
    }
}
