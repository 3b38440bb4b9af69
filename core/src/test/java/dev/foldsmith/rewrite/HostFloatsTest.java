package dev.foldsmith.rewrite;

import static dev.foldsmith.rewrite.Applying.to;
import static dev.foldsmith.rewrite.Rules.rule;

import dev.foldsmith.rule.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host's floats may do that a proof's do not. */
class HostFloatsTest {
    private static final String HALF = "instance-widths: P=half|proved: P=half";
    private static final Rule SMALL = rule(
            "iW (iW %x, iW immarg %C1)",
            "%c = icmp ult iW %x, %C1|assume %c", "%r = urem iW %x, %C1|ret iW %r", "ret iW %x");
    private static final Rule CANCEL = rule("iW (iW %x)", "", "%r = sub iW %x, %x|ret iW %r", "ret iW 0");
    private static final String PICK = "%s = select i1 %c, i8 99, i8 2|%q = urem i8 %s, 3|ret i8 %q";

    private static Applying under(String attributes, Rule rule, String signature, String body) {
        return Applying.module(rule, Rules.function("f", signature, body).replaceFirst(" \\{", attributes + " {"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " \"denormal-fp-math\"=\"preserve-sign\"",
                " \"denormal-fp-math\"=\"ieee,dynamic\"",
                " \"denormal-fp-math-f32\"=\"positive-zero\"",
                "\n    \"denormal-fp-math\"=\"preserve-sign\"",
                " strictfp"
            })
    void nothingIsKnownOfFloatsInAnotherEnvironment(String environment) {
        String[][] hosts = {
            {"i8 (float nofpclass(nan zero) %v)", "%c = fcmp ueq float %v, 0.0|" + PICK},
            {"i8 ()", "%c = fcmp oeq float 0x36A0000000000000, 0.0|" + PICK},
            {
                "i8 (float %v)",
                "%z = fcmp oeq float %v, 0.0|br i1 %z, label %zero, label %other|other:|ret i8 0|zero:"
                        + "|%c = call i1 @llvm.is.fpclass.f32(float %v, i32 144)|" + PICK
            },
            {
                "i8 (float nofpclass(nan zero) %v)",
                "%w = fpext float %v to double|%c = call i1 @llvm.is.fpclass.f64(double %w, i32 96)|" + PICK
            }
        };
        for (String[] host : hosts) {
            under("", SMALL, host[0], host[1]).fires();
            under(environment, SMALL, host[0], host[1]).doesNotFire();
        }
    }

    @Test
    void integersAreStillKnownWhereSubnormalsAreFlushed() {
        under(
                        " \"denormal-fp-math\"=\"dynamic\"",
                        SMALL,
                        "i8 (i8 %v)",
                        "%s = and i8 %v, 1|%q = urem i8 %s, 3|ret i8 %q")
                .fires();
    }

    @Test
    void theLesserOfTwoZerosOrOfASignallingNaNIsNotFolded() {
        Rule rule = rule(
                HALF,
                "i1 (fP %x, fP immarg %C1, fP immarg %C2)",
                "%o = fcmp ord fP %C1, %C2|assume %o",
                "%a = fcmp olt fP %x, %C1|%b = fcmp olt fP %x, %C2|%r = and i1 %a, %b|ret i1 %r",
                "%m = call fP @llvm.minnum.fP(fP %C1, fP %C2)|%r = fcmp olt fP %x, %m|ret i1 %r");
        String both = "%a = fcmp olt half %v, 0.0|%b = fcmp olt half %v, 1.0|%q = and i1 %a, %b|ret i1 %q";
        to(rule, "i1 (half %v)", both).fires();
        to(rule, "i1 (half %v)", both.replace("1.0", "-0.0")).doesNotFire();

        String divisor = "%m = call half @llvm.maxnum.f16(half 0.0, half OTHER)|%b = bitcast half %m to i16"
                + "|%o = or i16 %b, 2|%q = urem i16 1, %o|ret i16 %q";
        to(SMALL, "i16 ()", divisor.replace("OTHER", "1.0")).fires();
        to(SMALL, "i16 ()", divisor.replace("OTHER", "-0.0")).doesNotFire();
        to(SMALL, "i16 ()", divisor.replace("OTHER", "0xH7C01")).doesNotFire();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fdiv half 0.0, 0.0", "fmul nsz half 0.0, 1.0"})
    void anOperationOnLiteralsThatMayChooseIsNoConstant(String choosing) {
        String rest = "|%b = bitcast half %m to i16|%o = or i16 %b, 2|%q = urem i16 1, %o|ret i16 %q";
        to(SMALL, "i16 ()", "%m = fmul half 0.0, 1.0" + rest).fires();
        to(SMALL, "i16 ()", "%m = " + choosing + rest).doesNotFire();
    }

    @Test
    void twoCopiesOfAnOperationMayChooseDifferently() {
        String copies =
                "%a = OP|%b = OP|%i = CAST half %a to i16|%j = CAST half %b to i16|%q = sub i16 %i, %j|ret i16 %q";
        String signature = "i16 (half noundef %v)";
        to(CANCEL, signature, copies.replace("OP", "fneg half %v").replace("CAST", "bitcast"))
                .fires();
        to(CANCEL, signature, copies.replace("OP", "fadd half %v, 1.0").replace("CAST", "fptosi"))
                .fires();
        to(CANCEL, signature, copies.replace("OP", "fadd half %v, 1.0").replace("CAST", "bitcast"))
                .doesNotFire();
        to(CANCEL, signature, copies.replace("OP", "fdiv arcp half %v, 3.0").replace("CAST", "fptosi"))
                .doesNotFire();
    }

    @Test
    void metadataMayAllowAnApproximationButAMarkerDoesNot() {
        String body = "%w = tail call float @llvm.sqrt.f32(float %v) nounwind|%c = fcmp olt float %w, 0.0|" + PICK;
        to(SMALL, "i8 (float %v)", body).fires();
        to(SMALL, "i8 (float %v)", body.replace("nounwind", ", !fpmath !{float 2.5}"))
                .doesNotFire();
    }

    @Test
    void aCopyStandsForAnotherOnlyWhereNothingElseSeesItsNaN() {
        Rule rule = rule(HALF, "fP (i1 %c, fP %x)", "", "%r = select i1 %c, fP %x, fP %x|ret fP %r", "ret fP %x");
        String body = "%a = fadd half %v, 1.0|%b = fadd half %v, 1.0|%q = select i1 %c, half %a, half %b|";
        String signature = "half (i1 %c, half noundef %v, ptr %m)";
        to(rule, signature, body + "ret half %q").fires();
        to(rule, signature, body + "store half %b, ptr %m|ret half %q").doesNotFire();
    }

    @ParameterizedTest
    @ValueSource(strings = {" \"no-nans-fp-math\"=\"true\"", " noimplicitfloat"})
    void aTestOfBitsStaysOneWhereTheFunctionAsksForThat(String attribute) {
        Rule rule = rule(
                "instance-widths: fixed|proved: fixed",
                "i1 (half %x)",
                "",
                "%b = bitcast half %x to i16|%m = and i16 %b, 32767|%r = icmp ugt i16 %m, 31744|ret i1 %r",
                "%r = fcmp uno half %x, 0.0|ret i1 %r");
        String body = "%b = bitcast half %v to i16|%m = and i16 %b, 32767|%q = icmp ugt i16 %m, 31744|ret i1 %q";
        under(" \"no-nans-fp-math\"=\"false\"", rule, "i1 (half %v)", body).fires();
        under(attribute, rule, "i1 (half %v)", body).doesNotFire();
    }
}
