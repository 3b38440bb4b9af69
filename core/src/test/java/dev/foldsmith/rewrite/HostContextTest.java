package dev.foldsmith.rewrite;

import static dev.foldsmith.rewrite.Applying.to;
import static dev.foldsmith.rewrite.Rules.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.rule.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What surrounds a match in a host, and has no part in a proof. */
class HostContextTest {
    private static final String FIXED = "instance-widths: fixed|proved: fixed";
    private static final Rule CANCEL = rule("iW (iW %x)", "", "%r = sub iW %x, %x|ret iW %r", "ret iW 0");
    private static final Rule SPECULATE = rule(
            FIXED,
            "i8 (ptr dereferenceable(1) %p, i1 %c)",
            "",
            "entry:|br i1 %c, label %yes, label %end|yes:|%l = load i8, ptr %p|br label %end"
                    + "|end:|%r = phi i8 [ %l, %yes ], [ 0, %entry ]|ret i8 %r",
            "%l = load i8, ptr %p|%r = select i1 %c, i8 %l, i8 0|ret i8 %r");
    private static final String GUARDED_LOAD = "br i1 %c, label %yes, label %end|yes:|%l = load i8, ptr %m"
            + "|br label %end|end:|%q = phi i8 [ %l, %yes ], [ 0, %head ]|";
    private static final String READABLE = "i8 (ptr dereferenceable(1) %m, i1 %c, i1 %d)";

    @ParameterizedTest
    @ValueSource(strings = {"call void @other()", "fence acquire"})
    void dereferenceableLapsesWhereMemoryMayHaveBeenFreed(String freeing) {
        to(SPECULATE, READABLE, "head:|" + GUARDED_LOAD + freeing + "|ret i8 %q")
                .fires();
        to(SPECULATE, READABLE, "head:|" + freeing + "|" + GUARDED_LOAD + "ret i8 %q")
                .doesNotFire();
        String aside = "br i1 %d, label %aside, label %head|aside:|" + freeing + "|br label %head|head:|";
        to(SPECULATE, READABLE, aside + GUARDED_LOAD + "ret i8 %q").doesNotFire();
        String again = "|br i1 %d, label %head, label %done|done:|ret i8 %q";
        to(SPECULATE, READABLE, "br label %head|head:|" + GUARDED_LOAD + freeing + again)
                .doesNotFire();
    }

    @Test
    void aLoadIsNotSpeculatedWhereTheHostPromisesNotToRead() {
        String function = Rules.function("f", READABLE, "head:|" + GUARDED_LOAD + "ret i8 %q");
        Applying.module(SPECULATE, function.replace(" {", " memory(argmem: read) {"))
                .fires();
        for (String promise : new String[] {"memory(none)", "memory(read, argmem: write)", "readnone"}) {
            Applying.module(SPECULATE, function.replace(" {", " " + promise + " {"))
                    .doesNotFire();
        }
        Applying.module(SPECULATE, function.replace("(ptr ", "(ptr writeonly ")).doesNotFire();
    }

    @Test
    void aPointerOfUnknownOriginMayLeadToWhatTheHostPromisesNotToRead() {
        String get = "head:|%m = call dereferenceable(1) ptr @same(ptr %a)|";
        String function = Rules.function("f", "i8 (ptr %a, i1 %c)", get + GUARDED_LOAD + "ret i8 %q")
                + "declare ptr @same(ptr returned) memory(none)\n";
        assertThat(Applying.module(SPECULATE, function.replace(" {", " memory(read) {"))
                        .result()
                        .rewrites())
                .hasSize(1);
        Applying.module(SPECULATE, function.replace(" {", " memory(read, argmem: none) {"))
                .doesNotFire();
    }

    @Test
    void aResultIsDereferenceableFromItsCallOn() {
        String get = "%m = call dereferenceable(1) ptr @get()|";
        String free = "call void @get()|";
        String rest = GUARDED_LOAD + "ret i8 %q";
        String declaration = "declare ptr @get()\n";
        Applying.module(SPECULATE, Rules.function("f", "i8 (i1 %c)", "head:|" + free + get + rest) + declaration)
                .fires();
        Applying.module(SPECULATE, Rules.function("f", "i8 (i1 %c)", "head:|" + get + free + rest) + declaration)
                .doesNotFire();
    }

    /** The built-in verifier has no meaning for the attribute, but Alive2 may have proved such a rule. */
    @Test
    void whatIsPromisedOfAFunctionsEndDoesNotHoldInItsMiddle() {
        String signature = "void (ptr byval(i8) %p)";
        Rule rule = Rules.unchecked(FIXED, signature, "", "store i8 1, ptr %p|ret void", "ret void");
        assertThat(to(rule, signature, "store i8 1, ptr %p|ret void").result().rewrites())
                .hasSize(1);
        to(rule, signature, "store i8 1, ptr %p|%l = load i8, ptr %p|call void @use(i8 %l)|ret void")
                .doesNotFire();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "target triple = \"x86_64-unknown-linux-gnu\"",
                "target triple = \"armv7-unknown-linux-gnueabihf\"",
                "target datalayout = \"e-p:64:64:64:32-i64:64\"",
                "target datalayout = \"e-p:128:128-i64:64\""
            })
    void offsetsFollowTheLayoutOrAreUnknown(String target) {
        String function = Rules.function(
                "f",
                "i64 (ptr %m)",
                "%a = getelementptr { i8, i64 }, ptr %m, i64 0, i32 1|%b = getelementptr i8, ptr %m, i64 4"
                        + "|%i = ptrtoint ptr %a to i64|%j = ptrtoint ptr %b to i64|%q = sub i64 %i, %j|ret i64 %q");
        Applying.module(CANCEL, function).fires();
        Applying.module(CANCEL, target + "\n" + function).doesNotFire();
        Applying.module(CANCEL, target + "\n" + Rules.function("f", "i8 (i8 %v)", "%q = sub i8 %v, %v|ret i8 %q"))
                .fires();
    }

    @Test
    void anArgumentsAttributeMovesWithItWhenOperandsAreCommuted() {
        String body = "%a = call i8 @llvm.umin.i8(i8 range(i8 0, 9) %v, i8 %w)"
                + "|%b = call i8 @llvm.umin.i8(i8 range(i8 0, 9) %w, i8 %v)|%q = select i1 %c, i8 %a, i8 %b|ret i8 %q";
        Rule rule = rule("iW (i1 %c, iW %x)", "", "%r = select i1 %c, iW %x, iW %x|ret iW %r", "ret iW %x");
        String signature = "i8 (i1 %c, i8 %v, i8 %w)";
        to(rule, signature, body).doesNotFire();
        to(rule, signature, body.replace("range(i8 0, 9) %w, i8 %v", "%w, i8 range(i8 0, 9) %v"))
                .fires();
    }

    @Test
    void callsMergeOnlyWhereTheyAreAlikeAndMayMove() {
        String arms = "br i1 %c, label %yes, label %no|yes:|call void @use(i8 %x)|ret void"
                + "|no:|call void @use(i8 %x) |ret void";
        String signature = "void (i1 %c, i8 noundef %x)";
        Rule rule = Rules.unchecked(FIXED, signature, "", arms, "call void @use(i8 %x)|ret void");
        assertThat(to(rule, signature, arms).result().rewrites()).hasSize(1);
        to(rule, signature, arms.replace("(i8 %x) ", "(i8 signext %x)")).doesNotFire();
        String callee = "define void @use(i8 %v) convergent {\n  ret void\n}\n";
        Applying.module(rule, Rules.function("f", signature, arms) + callee).doesNotFire();
    }

    @Test
    void nothingComesBetweenAMustTailCallAndItsReturn() {
        Rule always = rule(FIXED, "i8 (i8 %x)", "", "ret i8 %x", "%r = freeze i8 %x|ret i8 %r");
        to(always, "i8 (i8 %v)", "%x = tail call i8 @f(i8 %v)|ret i8 %x").fires();
        to(always, "i8 (i8 %v)", "%x = musttail call i8 @f(i8 %v)|ret i8 %x").doesNotFire();
    }

    @Test
    void aTargetCannotReturnWhereTheSourceDoesNot() {
        to(rule(FIXED, "i8 ()", "", "unreachable", "ret i8 0"), "i32 ()", "unreachable")
                .doesNotFire();
    }

    @Test
    void aSwiftErrorSlotIsLeftAlone() {
        String body = "store ptr %v, ptr %p|%l = load ptr, ptr %p|ret ptr %l";
        Rule rule = Rules.unchecked(FIXED, "ptr (ptr %p, ptr %v)", "", body, "store ptr %v, ptr %p|ret ptr %v");
        assertThat(to(rule, "ptr (ptr %p, ptr %v)", body).result().rewrites()).hasSize(1);
        to(rule, "ptr (ptr swifterror %p, ptr %v)", body).doesNotFire();
        assertThat(to(rule, "ptr (ptr %v)", "%p = alloca ptr|" + body).result().rewrites())
                .hasSize(1);
        to(rule, "ptr (ptr %v)", "%p = alloca swifterror ptr|" + body).doesNotFire();
    }

    @Test
    void noaliasSpeaksOfOtherParametersAndNotOfDerivedPointers() {
        String signature = "i8 (ptr noalias %p, ptr %q)";
        String stores = "store i8 1, ptr %p|store i8 2, ptr %q|";
        String body = stores + "%l = load i8, ptr %p|ret i8 %l";
        Rule rule = Rules.unchecked(FIXED, signature, "", body, stores + "ret i8 1");
        String inTheMiddle = "call void @other()|" + body.replace("ret i8 %l", "call void @use(i8 %l)|ret i8 0");
        assertThat(to(rule, signature, inTheMiddle).result().rewrites()).hasSize(1);
        to(rule, "i8 (ptr %p, ptr %q)", body).doesNotFire();
        to(rule, "i8 (ptr noalias %p, i64 %i)", "%q = getelementptr i8, ptr %p, i64 %i|" + body)
                .doesNotFire();
        to(rule, signature, body.replace("%q", "%p")).doesNotFire();
    }

    @ParameterizedTest
    @ValueSource(strings = {"call void @other()|", "%a = load ptr, ptr %q|store i8 2, ptr %a|"})
    void noaliasLapsesWhereThePointerMayHaveBeenStored(String between) {
        String signature = "i8 (ptr noalias %p, ptr %q)";
        String body = "store i8 1, ptr %p|" + between + "%l = load i8, ptr %p|ret i8 %l";
        Rule rule = Rules.unchecked(FIXED, signature, "", body, "store i8 1, ptr %p|" + between + "ret i8 1");
        assertThat(to(rule, signature, body).result().rewrites()).hasSize(1);
        to(rule, signature, "store ptr %p, ptr %q|" + body).doesNotFire();
    }

    @Test
    void aGlobalIsNotReadWhereTheHostPromisesNotTo() {
        IrFile file = IrFile.readRule("rewrite/speculated-global");
        String function = "@g = global i8 0\n"
                + Rules.function("f", "i8 (i1 %c)", "head:|" + GUARDED_LOAD.replace("%m", "@g") + "ret i8 %q");
        Rule rule = rule(file);
        Applying.module(rule, function.replace(" {", " memory(read, argmem: none) {"))
                .fires();
        for (String promise :
                new String[] {"memory(none)", "memory(argmem: readwrite)", "memory(write)", "argmemonly"}) {
            Applying.module(rule, function.replace(" {", " " + promise + " {")).doesNotFire();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "define internal i32 @abs(i32 %x) {\n  ret i32 %x\n}\n",
                "@abs = internal alias i32 (i32), ptr @own\ndefine i32 @own(i32 %x) {\n  ret i32 %x\n}\n"
            })
    void aModulesOwnFunctionIsNotTheLibrarys(String own) {
        Rule rule = Rules.named("library-abs");
        String caller =
                Rules.function("f", "i1 (i32 %x)", "%a = call i32 @abs(i32 %x)|%r = icmp sge i32 %a, 0|ret i1 %r");
        Applying.module(rule, caller + "declare i32 @abs(i32)\n").fires();
        Applying.module(rule, caller + own).doesNotFire();
    }
}
