package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.analysis.Promises;
import dev.foldsmith.host.HostBlock;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a host promises at a site what the attributes of a source's parameters and result do. A proof takes them to
 * hold where the source starts and ends, and the host makes them where its own function does.
 */
record Signature(Match match, Site site) {
    /** How many statements the search for a free looks at, so that a long function takes no quadratic time. */
    private static final int FREE_SEARCH = 1024;

    /** What is promised of all accesses of a function also holds of some of them. */
    private static final Set<String> OF_EACH_ACCESS = Set.of("readonly", "readnone", "writeonly");

    private static final Set<String> UNREAD = Set.of("readnone", "writeonly");

    boolean keeps(Parameter parameter) {
        Value host = match.bound.get(parameter.variable());
        return host == null
                || (new Promises(new Analysis(match.values, site.known())).keeps(host, parameter.attributes())
                        && stillHolds(parameter.attributes(), host));
    }

    private HostFunction function() {
        return match.values.function;
    }

    private boolean stillHolds(Attributes wanted, Value host) {
        return (wanted.dereferenceable() + wanted.dereferenceableOrNull() == 0 || isReadable(host))
                && (wanted.others().isEmpty()
                        || (pointersAreParameters()
                                && (wanted.others().stream().allMatch(this::holdsOfAnyPart) || isWholeFunction())));
    }

    /** The target may read a dereferenceable pointer on a path where the source does not. */
    private boolean isReadable(Value pointer) {
        Statement definition = function().statement(pointer);
        Value origin = definition == null ? pointer : definition.instruction();
        return origin != null
                && (definition != null || function().parameter(pointer).isPresent())
                && !mayBeFreed(definition)
                && (!match.plan.rule.target().has(Instruction::readsMemory) || mayRead(origin));
    }

    private boolean mayRead(Value origin) {
        Attributes promised = function().parameter(origin).orElse(Attributes.NONE);
        return promised.texts(Annotation.Kind.VALUE).noneMatch(UNREAD::contains)
                && function().mayRead(origin);
    }

    /** Whether memory may be freed on some path to the site from a definition, or for a parameter from the entry. */
    private boolean mayBeFreed(@Nullable Statement definition) {
        Set<HostBlock> entered = new HashSet<>();
        Deque<Statement> open = new ArrayDeque<>(List.of(site.place()));
        // The match's own calls are part of the proof, but not those of an earlier round of a loop.
        boolean thisRound = true;
        for (int steps = 0; !open.isEmpty(); thisRound = false) {
            Statement last = open.pop();
            for (Statement each : last.backwards()
                    .takeWhile(each -> each != definition)
                    .limit(FREE_SEARCH + 1)
                    .toList()) {
                if (++steps > FREE_SEARCH
                        || (each.mayNotReturn() && !(thisRound && site.doomed().contains(each)))) {
                    return true;
                }
            }
            if (definition == null || definition.block != last.block) {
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
                        && !match.plan.source.has(each -> each.op() == Op.CALL
                                || (each.op() == Op.LOAD && each.type().leaves().contains(Type.PTR))));
    }

    /** Whether the host does nothing but what the match covers, and return its result. */
    private boolean isWholeFunction() {
        List<Statement> matched = match.hits(_ -> true);
        Statement root = site.root();
        return function().backwards().stream()
                .allMatch(each -> !each.isLive()
                        || matched.contains(each)
                        || (each.is(Op.RET)
                                && (root == null || function().users(root).contains(each))));
    }

    /** An attribute such as {@code noalias} speaks of the other parameters, and not of what is derived from them. */
    private boolean pointersAreParameters() {
        List<Value> pointers = match.bound.values().stream()
                .filter(value -> value.type().equals(Type.PTR))
                .toList();
        return Set.copyOf(pointers).size() == pointers.size()
                && pointers.stream().map(function()::parameter).allMatch(Optional::isPresent);
    }

    boolean isReturned() {
        Statement root = site.root();
        if (!function().returnAttributes.implies(match.plan.source.returnAttributes())) {
            return false;
        } else if (match.plan.shape == Plan.Shape.REGION || root == null) {
            return match.plan.shape == Plan.Shape.REGION && site.exit() == null;
        }
        Statement ret = root.block.terminator();
        // Other users may see any value where the return is sure to be undefined behaviour.
        return site.place()
                        .onwards()
                        .skip(1)
                        .limit(SiteFinder.WINDOW + 1)
                        .takeWhile(each -> !each.mayNotReturn())
                        .anyMatch(ret::equals)
                && ret.is(Op.RET)
                && function().users(root).contains(ret)
                && (function().returnAttributes.noundef()
                        || function().users(root).stream()
                                .allMatch(user -> user == ret || !(user.isLive() || user.feedsAssume())));
    }
}
