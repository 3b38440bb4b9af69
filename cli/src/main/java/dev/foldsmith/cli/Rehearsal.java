package dev.foldsmith.cli;

import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the common commands once, so that the launcher can record which classes a start needs, and which code is hot. Results are discarded. */
public final class Rehearsal {
    private static final String PAIRS = """
            define i1 @src_shift(i32 %x) {
              %s = lshr i32 %x, 3
              %m = call i32 @llvm.umin.i32(i32 %s, i32 90)
              %r = icmp ult i32 %m, 5
              ret i1 %r
            }
            define i1 @tgt_shift(i32 %x) {
              %r = icmp ult i32 %x, 40
              ret i1 %r
            }
            define i64 @src_cast(i16 %x, i16 %y) {
              %w = zext i16 %x to i64
              %v = zext i16 %y to i64
              %m = mul i64 %w, %v
              %r = urem i64 %m, 4294967296
              ret i64 %r
            }
            define i64 @tgt_cast(i16 %x, i16 %y) {
              %w = zext i16 %x to i64
              %v = zext i16 %y to i64
              %m = mul nuw i64 %v, %w
              ret i64 %m
            }
            define i32 @src_masks(i32 %x) {
              %a = or i32 %x, 12
              %b = xor i32 %a, 10
              %r = and i32 %b, 255
              ret i32 %r
            }
            define i32 @tgt_masks(i32 %x) {
              %a = and i32 %x, 243
              %r = xor i32 %a, 6
              ret i32 %r
            }
            define i1 @src_range(i32 %x) {
              %a = add nsw i32 %x, -1
              %l = icmp sgt i32 %a, 20
              %h = icmp slt i32 %x, 90
              %r = select i1 %l, i1 %h, i1 false
              ret i1 %r
            }
            define i1 @tgt_range(i32 %x) {
              %a = add i32 %x, -22
              %r = icmp ult i32 %a, 68
              ret i1 %r
            }
            define i16 @src_choice(i16 %x, i16 %y) {
              %c = icmp ugt i16 %x, %y
              %s = select i1 %c, i16 9, i16 1
              %t = shl i16 %s, 2
              %r = sub i16 0, %t
              ret i16 %r
            }
            define i16 @tgt_choice(i16 %x, i16 %y) {
              %c = icmp ugt i16 %x, %y
              %r = select i1 %c, i16 -36, i16 -4
              ret i16 %r
            }
            define float @src_wrong(float %x) {
              %r = fadd float %x, 0.0
              ret float %r
            }
            define float @tgt_wrong(float %x) {
              ret float %x
            }
            """;

    private Rehearsal() {}

    /** The one argument is a folder for scratch files. */
    public static void main(String[] arguments) throws IOException {
        String pairs =
                Files.writeString(Path.of(arguments[0], "pairs.ll"), PAIRS).toString();
        String rules = Path.of(arguments[0], "rules").toString();
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Foldsmith app = new Foldsmith(Toolchain.discover(), InputStream.nullInputStream(), nowhere, nowhere);
        app.run("generalize", "--budget", "3", "--verifier", "builtin", "--proposer", "search", "--out", rules, pairs);
        app.run("generalize", "--budget", "0.1", "--proposer", "search", "--format", "json", pairs);
        app.run("verify", "--format", "json", "--effort", "100", pairs);
        app.run("apply", "--rules", rules, pairs);
        app.run("doctor");
        app.run("--help");
    }
}
