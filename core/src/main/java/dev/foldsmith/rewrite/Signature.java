package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a host promises at a site what the attributes of a source's parameters and result do. A proof takes them to
 * hold where the source starts and ends, and the host makes them where its own function does.
 */
final class Signature {
    /** How many statements the search for a free looks at, so that a long function takes no quadratic time. */
    private static final int FREE_SEARCH = 1024;

    /** What is promised of all accesses of a function also holds of some of them. */
    private static final Set<String> OF_EACH_ACCESS = Set.of("readonly", "readnone", "writeonly");

    private static final Set<String> UNREAD = Set.of("readnone", "writeonly");

    private final Template template;
    private final Function source;
    private final Match match;
    private final HostFunction function;
    private final Site site;

    Signature(Template template, Match match, Site site) {
        this.template = template;
        this.source = template.source;
        this.match = match;
        this.function = match.values.function;
        this.site = site;
    }

    boolean isKept() {
        Promises promises = new Promises(match.values, new Analysis(match.values, site.known()));
        for (Parameter parameter : source.parameters()) {
            Attributes wanted = parameter.attributes();
            Value host = match.bound.get(parameter.variable());
            if (!wanted.equals(Attributes.NONE)
                    && host != null
                    && !(promises.keeps(host, wanted) && stillHolds(wanted, host))) {
                return false;
            }
        }
        return (!template.readsGlobals || mayRead(false))
                && (source.returnAttributes().equals(Attributes.NONE)
                        || (function.returnAttributes.implies(source.returnAttributes()) && isReturned()));
    }

    private boolean stillHolds(Attributes wanted, Value host) {
        return (wanted.dereferenceable() == 0 || isReadable(host))
                && (wanted.others().isEmpty()
                        || (pointersAreParameters()
                                && (wanted.others().stream().allMatch(this::holdsOfAnyPart) || isWholeFunction())));
    }

    /** The target may read a dereferenceable pointer on a path where the source does not. */
    private boolean isReadable(Value pointer) {
        Local local = function.local(pointer);
        return local != null
                && !mayBeFreed(local.definition)
                && (!template.rule.target().has(Op.LOAD)
                        || (local.promised.texts(Annotation.Kind.VALUE).noneMatch(UNREAD::contains)
                                && mayRead(local.definition == null)));
    }

    /** Whether the host function's attributes let it read through a parameter, or else read other memory. */
    private boolean mayRead(boolean parameter) {
        return function.attributes.stream().allMatch(attribute -> {
            if (!attribute.startsWith("memory(")) {
                return !UNREAD.contains(attribute) && !attribute.endsWith("memonly");
            }
            return (parameter && attribute.contains("argmem:"))
                    ? attribute.contains("argmem: read")
                    : attribute.startsWith("memory(read");
        });
    }

    /** Whether memory may be freed on some path to the site from a definition, or for a parameter from the entry. */
    private boolean mayBeFreed(@Nullable Statement definition) {
        Set<HostBlock> entered = new HashSet<>();
        Deque<Statement> open = new ArrayDeque<>(List.of(site.place()));
        // The match's own calls are part of the proof, but not those of an earlier round of a loop.
        boolean thisRound = true;
        for (int steps = 0; !open.isEmpty(); thisRound = false) {
            Statement last = open.pop();
            Statement each = last;
            for (; each != null && each != definition; each = each.previous) {
                if (++steps > FREE_SEARCH
                        || (each.mayFree() && !(thisRound && site.doomed().contains(each)))) {
                    return true;
                }
            }
            if (each == null) {
                last.block.predecessors.stream().filter(entered::add).forEach(block -> open.push(block.terminator()));
            }
        }
        return false;
    }

    /**
     * Attributes such as {@code byval}, {@code initializes} and {@code dead_on_return} speak of a function's start or
     * end. A {@code noalias} pointer may have been stored before the site, for a callee or a load to find.
     */
    private boolean holdsOfAnyPart(Annotation attribute) {
        return OF_EACH_ACCESS.contains(attribute.name())
                || (attribute.name().equals("noalias")
                        && source.instructions().stream()
                                .noneMatch(each -> each.op() == Op.CALL
                                        || (each.op() == Op.LOAD
                                                && each.type().leaves().contains(Type.PTR))));
    }

    /** Whether the host does nothing but what the match covers, and return its result. */
    private boolean isWholeFunction() {
        Set<Statement> matched = new HashSet<>();
        match.hits.forEach(hit -> matched.add(hit.statement()));
        Statement root = site.root();
        return function.backwards().stream()
                .allMatch(each -> !each.live
                        || matched.contains(each)
                        || (each.is(Op.RET)
                                && (root == null || function.users(root).contains(each))));
    }

    /** An attribute such as {@code noalias} speaks of the other parameters, and not of what is derived from them. */
    private boolean pointersAreParameters() {
        List<Value> pointers = match.bound.values().stream()
                .filter(value -> value.type().equals(Type.PTR))
                .toList();
        return Set.copyOf(pointers).size() == pointers.size()
                && pointers.stream().map(function::local).allMatch(local -> local != null && local.definition == null);
    }

    private boolean isReturned() {
        Statement root = site.root();
        if (template.shape == Template.Shape.REGION || root == null) {
            return template.shape == Template.Shape.REGION && site.exit() == null;
        }
        Statement ret = root.block.terminator();
        Statement each = site.place().next;
        for (int i = 0; each != null && each != ret && i < SiteFinder.WINDOW && !each.mayNotReturn(); i++) {
            each = each.next;
        }
        // Other users may see any value where the return is sure to be undefined behaviour.
        return each == ret
                && ret.is(Op.RET)
                && function.users(root).contains(ret)
                && (function.returnAttributes.noundef()
                        || function.users(root).stream()
                                .allMatch(user -> user == ret || !(user.live || user.feedsAssume)));
    }
}
