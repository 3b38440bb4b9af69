package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Op;
import dev.foldsmith.rule.Infix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The members of a family that one pattern matches, with the operations in which they differ read into variables. Each is
 * printed by itself, and only code that comes out the same is shared, so no member is believed because of another.
 */
final class SharedPattern {
    /** What is left of 80 columns for a comment inside two blocks. */
    private static final int COMMENT_COLUMNS = 71;

    /** The pattern, and the checks that all members have in common. */
    final Code common;

    final Map<String, String> declarations;
    final Map<String, String> helpers = new LinkedHashMap<>();
    final List<MemberCode> members;

    /** The rest of the code, where the members part ways. */
    final String branches;

    private SharedPattern(List<MemberCode> members, Predicate<String> mentioned) {
        this.members = members;
        MemberCode first = members.getFirst();
        PatternCode pattern = first.pattern(mentioned);
        Code shared = pattern.write();
        // m_MaxOrMin also takes a select, which must not pass for a call.
        first.names
                .selectors(Selector.Kind.EXTREMUM)
                .values()
                .forEach(each ->
                        shared.require(Expression.of("isa<MinMaxIntrinsic>(" + first.names.of(each.node()) + ")")));
        selectors(first).forEach(selector -> selector.read(first.names, shared));
        List<List<MemberCode>> alike = groups(members, member -> List.of(checks(member).lines, member.changes.lines));
        if (alike.size() == 1) {
            shared.require(selection(members));
            shared.append(checks(first)).append(first.changes);
            this.branches = "";
        } else {
            // Words that were chosen for the others' sake only obscure a member that shares no code after all.
            List<List<MemberCode>> parted = alike.stream()
                    .map(branch -> branch.size() > 1
                            ? branch
                            : List.of(branch.getFirst().plainly()))
                    .toList();
            // A line may mean nothing for an opcode that no member has. One opcode is soon ruled out; with more, the
            // line waits.
            int opcodes = first.names.selectors(Selector.Kind.OPCODE).size();
            List<Code.Line> hoisted = hoistable(
                    parted.stream().map(List::getFirst).toList(), line -> opcodes <= 1 || suitsAnyOpcode(line));
            if (opcodes > 0 && !hoisted.stream().allMatch(SharedPattern::suitsAnyOpcode)) {
                shared.require(selection(members));
            }
            shared.append(new Code(hoisted));
            this.branches =
                    parted.stream().map(branch -> branch(branch, hoisted)).collect(joining("\n", "\n", ""));
            parted.forEach(branch -> helpers.putAll(branch.getFirst().names.helpers()));
        }
        this.common = shared.pruned(branches);
        this.declarations = pattern.declarations;
        members.forEach(member -> helpers.putAll(member.names.helpers()));
    }

    /** Patterns that {@link #merged} found alike, behind a choice of their first matches. */
    private SharedPattern(List<SharedPattern> alike) {
        SharedPattern first = alike.getFirst();
        this.members = alike.stream().flatMap(each -> each.members.stream()).toList();
        this.declarations = first.declarations;
        this.branches = first.branches;
        this.common = new Code();
        common.require(Expression.any(alike.stream()
                .map(each -> Expression.of(each.common.lines.getFirst().text()))
                .toList()));
        common.append(first.rest());
        alike.forEach(each -> helpers.putAll(each.helpers));
    }

    private Code rest() {
        return new Code(common.lines.subList(1, common.lines.size()));
    }

    /** Joins those that differ only in the names of matchers which commute nothing, and so would bind the same values. */
    static List<SharedPattern> merged(List<SharedPattern> patterns) {
        return groups(
                        patterns,
                        each -> each.common.lines.getFirst() instanceof Code.Check match
                                        && each.branches.isEmpty()
                                        && !match.text().matches("(?s).*m_(c_|Logical).*")
                                ? List.of(
                                        match.text().replaceAll("(m_|Intrinsic::)\\w+", ""),
                                        each.declarations,
                                        each.rest().lines)
                                : each)
                .stream()
                .map(alike -> alike.size() == 1 ? alike.getFirst() : new SharedPattern(alike))
                .toList();
    }

    /** In the order of their first members. */
    static List<SharedPattern> of(List<Fold> folds, Home home) {
        List<SharedPattern> all = new ArrayList<>();
        for (List<Fold> alike : groups(folds, fold -> skeleton(fold, home))) {
            List<Integer> open = IntStream.range(0, alike.getFirst().nodes.size())
                    .filter(i -> alike.stream()
                                            .map(fold -> Selector.of(fold, fold.nodes.get(i), home)
                                                    .map(Selector::value))
                                            .distinct()
                                            .count()
                                    > 1
                            || (home == Home.INSTSIMPLIFY
                                    && alike.getFirst().nodes.get(i) == alike.getFirst().root
                                    && alike.getFirst().root.op() == Op.ICMP))
                    .boxed()
                    .toList();
            Ballot ballot = new Ballot();
            java.util.function.Function<Fold, MemberCode> print = fold -> new MemberCode(
                    fold, home, open.stream().map(fold.nodes::get).toList(), ballot);
            List<MemberCode> drafts = alike.stream().map(print).toList();
            List<MemberCode> members =
                    drafts.stream().map(draft -> print.apply(draft.fold)).toList();
            for (List<MemberCode> same :
                    groups(members, member -> member.pattern(_ -> true).write().lines)) {
                all.add(
                        same.size() == 1 && members.size() > 1
                                ? of(List.of(same.getFirst().fold), home).getFirst()
                                : binding(same));
            }
        }
        return all;
    }

    /** A pattern binds only what the code after it reads. */
    private static SharedPattern binding(List<MemberCode> members) {
        SharedPattern draft = new SharedPattern(members, _ -> true);
        Code pattern = members.getFirst().pattern(_ -> true).write();
        String later = draft.common.lines.stream()
                        .filter(line -> !pattern.lines.contains(line))
                        .map(Code.Line::text)
                        .collect(joining("\n"))
                + draft.branches;
        return new SharedPattern(members, name -> Code.mentions(later, name));
    }

    private static <T> List<List<T>> groups(List<T> items, java.util.function.Function<T, Object> key) {
        return List.copyOf(items.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    /** All of a source but what a selector can read. An operation that has a matcher for several spellings keeps that. */
    private static Object skeleton(Fold fold, Home home) {
        Matchers matchers = new Matchers(fold, new Names(fold, home, List.of(), new Ballot()));
        return fold.nodes.stream()
                .map(node -> {
                    Matchers.Matcher matcher = matchers.of(node, false);
                    Optional<Selector.Kind> kind = Selector.of(fold, node, home)
                            .map(Selector::kind)
                            .filter(each -> each != Selector.Kind.OPCODE
                                    || (matcher.roots().size() == 1
                                            && matcher.operands().size() == 2
                                            && !(home == Home.INSTSIMPLIFY && node == fold.root)));
                    return List.of(
                            kind.isPresent() ? kind.get() : List.of(node.op(), node.detail()),
                            node.op() == Op.FCMP,
                            node.type(),
                            node.flags(),
                            matchers.commutes(node),
                            matcher.operands().stream()
                                    .map(each -> fold.nodes.contains(each)
                                            ? String.valueOf(fold.nodes.indexOf(each))
                                            : each.type() + Infix.print(each))
                                    .toList());
                })
                .toList();
    }

    private static List<Selector> selectors(MemberCode member) {
        return member.names.open.stream()
                .map(node -> Selector.of(member.fold, node, member.names.home).orElseThrow())
                .toList();
    }

    private static Code checks(MemberCode member) {
        return member.checks.pruned(member.changes.nested(""));
    }

    private static Expression selection(List<MemberCode> members) {
        Names names = members.getFirst().names;
        return Selector.anyOf(
                names.open.stream().map(names::selector).toList(),
                members.stream().map(SharedPattern::selectors).toList());
    }

    /** The lines that all members start with, and their common checks of uses, which depend on no other line. */
    private static List<Code.Line> hoistable(List<MemberCode> members, Predicate<Code.Line> early) {
        List<Code.Line> first = members.getFirst().checks.lines;
        int common = (int) IntStream.range(0, first.size())
                .takeWhile(i -> early.test(first.get(i))
                        && members.stream()
                                .allMatch(member -> member.checks.lines.size() > i
                                        && member.checks.lines.get(i).equals(first.get(i))))
                .count();
        return Stream.concat(
                        first.stream().limit(common),
                        first.stream()
                                .skip(common)
                                .filter(line -> isOfUses(line)
                                        && members.stream().allMatch(member -> member.checks.lines.contains(line))))
                .toList();
    }

    private static boolean suitsAnyOpcode(Code.Line line) {
        return isOfUses(line) || line.text().matches("(Type \\*|unsigned ).*");
    }

    private static boolean isOfUses(Code.Line line) {
        return line instanceof Code.Check && line.text().matches("(\\w+->hasOneUse\\(\\)( \\|\\| )?)+");
    }

    private static String branch(List<MemberCode> members, List<Code.Line> hoisted) {
        MemberCode first = members.getFirst();
        Code code = new Code();
        code.require(selection(members));
        code.append(new Code(first.checks.lines.stream()
                        .filter(line -> !hoisted.contains(line))
                        .toList()))
                .append(first.changes);
        return summary(members.stream().map(member -> member.fold).toList(), "// ")
                + code.pruned("").scoped("");
    }

    /** A comment with the pattern of each member. Long ones stand apart, or clang-format would run them together. */
    static String summary(List<Fold> folds, String opening) {
        List<String> patterns = folds.stream().map(Fold::summary).distinct().toList();
        boolean fit = patterns.stream().allMatch(each -> each.length() <= COMMENT_COLUMNS);
        return patterns.stream()
                .map(each -> opening + (fit ? each : each.replace(" if ", "\n" + opening + "  if ")) + "\n")
                .collect(joining(fit ? "" : opening.strip() + "\n"));
    }
}
