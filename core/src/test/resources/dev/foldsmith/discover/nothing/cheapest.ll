; expect: nothing. The source is the cheapest.
; method: synthesis

define i32 @src(i32 %x, i32 %y) {
  %r = add i32 %x, %y
  ret i32 %r
}
