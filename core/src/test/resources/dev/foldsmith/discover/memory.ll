; expect: refused. Targets are found for arithmetic only.
; method: synthesis

define i32 @src(ptr %p) {
  %x = load i32, ptr %p
  %twice = add i32 %x, %x
  ret i32 %twice
}
