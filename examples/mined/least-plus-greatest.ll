; Mined in zstd's decompressor. The lesser and the greater of two numbers add up to their sum, also inside a longer one.
define i64 @src(i64 %x, i64 %y, i64 %z) {
  %least = call i64 @llvm.umin.i64(i64 %x, i64 %y)
  %part = add i64 %z, %least
  %greatest = call i64 @llvm.umax.i64(i64 %x, i64 %y)
  %sum = add i64 %part, %greatest
  ret i64 %sum
}

define i64 @tgt(i64 %x, i64 %y, i64 %z) {
  %part = add i64 %y, %z
  %sum = add i64 %part, %x
  ret i64 %sum
}
