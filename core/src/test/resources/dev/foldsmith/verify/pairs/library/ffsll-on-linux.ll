; expect: valid. The lowest one is the third bit.

target triple = "aarch64-unknown-linux-gnu"
declare i32 @ffsll(i64)

define i32 @src() {
  %r = call i32 @ffsll(i64 12)
  ret i32 %r
}

define i32 @tgt() {
  ret i32 3
}
