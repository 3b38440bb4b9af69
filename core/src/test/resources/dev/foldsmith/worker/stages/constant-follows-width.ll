; expect: generalized. A constant may follow the width.

define i32 @src(i32 %x) {
  %a = lshr i32 %x, 31
  %r = sub i32 0, %a
  ret i32 %r
}

define i32 @tgt(i32 %x) {
  %r = ashr i32 %x, 31
  ret i32 %r
}

; expect: rewritten
define i13 @odd_width(i13 %x) {
  %a = lshr i13 %x, 12
  %r = sub i13 0, %a
  ret i13 %r
}

; expect: kept
define i64 @same_constant(i64 %x) {
  %a = lshr i64 %x, 31
  %r = sub i64 0, %a
  ret i64 %r
}
