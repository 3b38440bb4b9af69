package dev.foldsmith.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionParserTest {
    private static String reprinted(String text) {
        Declarations module = Declarations.of(text);
        Layout layout = module.dataLayout().layout();
        return new Printer(layout)
                .add("f", FunctionParser.parse(module.definitions().getFirst(), module))
                .toString();
    }

    private static Refusal refusal(String text) {
        return catchThrowableOfType(Refusal.class, () -> reprinted(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %r = add i8 %x, %nope                            | MALFORMED   | %nope is not defined
            %r = add i8 %r, 1                                | MALFORMED   | %r is not defined
            %r = add i16 %x, 1                               | MALFORMED   | %x is i8, but is used as i16
            %x = add i8 1, 1                                 | MALFORMED   | %x is defined twice
            %r = addd i8 %x, 1                               | MALFORMED   | unknown instruction 'addd'
            %r = add exact i8 %x, 1                          | MALFORMED   | exact
            %r = add i8 %x 1                                 | MALFORMED   | expected ','
            %r = add i8 %x, 1.5                              | MALFORMED   | expected a value of type i8
            %r = zext i8 %x to i4                            | MALFORMED   | zext cannot take (i8) to i4
            %r = icmp olt i8 %x, 1                           | MALFORMED   | expected a predicate
            %r = call i8 @llvm.ctlz.i8(i8 %x)                | MALFORMED   | takes 2 arguments
            %r = call range(i16 0, 300) i8 @g(i8 %x)         | MALFORMED   | a range of i16 does not fit i8
            %r = call i8 @g(i8 nonnull %x)                   | MALFORMED   | do not fit i8
            %r = add i8 %x, 1, !range !{i8 0, i8 2}          | MALFORMED   | a load or a call
            %r = load i8, ptr %p, !range !7                  | MALFORMED   | !7, which is not defined
            %r = load i8, ptr %p, align 3                    | MALFORMED   | power of two
            br label %nowhere }                              | MALFORMED   | %nowhere is not defined
            %r = load volatile i8, ptr %p                    | UNSUPPORTED | volatile
            %r = call i8 asm "nop", ""()                     | UNSUPPORTED | inline assembly
            %r = call i8 @llvm.vscale.i8()                   | UNSUPPORTED | @llvm.vscale.i8
            %r = uitofp i8 %x to fp128                       | UNSUPPORTED | fp128
            %r = freeze <vscale x 2 x i8> poison             | UNSUPPORTED | a scalable vector
            call void @llvm.assume(i1 true) [ "hot"() ]      | UNSUPPORTED | the bundle "hot"
            """)
    void anErrorNamesFileLineAndCause(String statement, Refusal.Kind kind, String cause) {
        Refusal refusal = refusal("; a comment\ndefine i8 @f(i8 %x, ptr %p) {\n  " + statement + "\n  ret i8 0\n}");
        assertThat(refusal.describe("f.ll")).startsWith("f.ll:3: ").contains(cause);
        assertThat(refusal.kind()).isEqualTo(kind);
    }

    @Test
    void aDenormalModeIsRefusedOnlyWhereThereAreFloats() {
        String group = "\nattributes #0 = { \"denormal-fp-math\"=\"preserve-sign,preserve-sign\" }";
        assertThat(refusal("define float @f(float %x) #0 {\nret float %x\n}" + group)
                        .reason())
                .contains("denormal-fp-math");
        assertThat(reprinted("define i8 @f(i8 %x) #0 {\nret i8 %x\n}" + group)).contains("ret i8 %x");
    }

    @Test
    void whatADeclarationPromisesStaysWithTheCall() {
        assertThat(reprinted("""
                define i8 @f(i8 %x) {
                  %r = call i8 (i8, i8, ...) @g(i8 %x, i8 1, i8 2)
                  ret i8 %r
                }
                declare !dbg !4 dso_local range(i8 0, 5) i8 @g(i8 %named, i8 noundef, ...) local_unnamed_addr #1
                attributes #1 = { willreturn }
                """))
                .contains("call range(i8 0, 5) i8 (i8, i8, ...) @g(i8 %x, i8 noundef 1, i8 2) willreturn");
    }

    @Test
    void theDataLayoutGivesOffsetsAndByteOrder() {
        assertThat(reprinted("""
                target datalayout = "E-p:32:32-i64:64"
                %pair = type { i8, i64 }
                define ptr @f(ptr %p) {
                  %r = getelementptr %pair, ptr %p, i32 0, i32 1
                  ret ptr %r
                }
                """)).contains("\"E-p:32:32\"", "getelementptr i8, ptr %p, i64 8");
    }

    @Test
    void statementsOnOneLineAreNotTakenForACallsAttributes() {
        assertThat(
                        reprinted(
                                "define i8 @f(ptr %p) { %a = call i8 @g() store i8 1, ptr %p call void @h() %b = add i8 %a, 1 ret i8 %b }"))
                .contains("store i8 1", "@h()", "add i8");
    }
}
