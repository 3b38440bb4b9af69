; expect: valid. LLVM knows what labs gives.

declare i64 @labs(i64)

define i64 @src() {
  %r = call i64 @labs(i64 -4)
  ret i64 %r
}

define i64 @tgt() {
  ret i64 4
}
