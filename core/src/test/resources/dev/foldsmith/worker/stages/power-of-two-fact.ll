; expect: generalized. A power of two is a fact too.

define i32 @src(i32 %n) {
  %p = shl i32 1, %n
  %m = add i32 %p, -1
  %r = and i32 %p, %m
  ret i32 %r
}

define i32 @tgt(i32 %n) {
  ret i32 0
}

; expect: rewritten
define i8 @another_power(i8 %n) {
  %p = lshr exact i8 64, %n
  %m = add i8 %p, -1
  %r = and i8 %p, %m
  ret i8 %r
}

; expect: kept
define i8 @two_bits(i8 %n) {
  %p = shl nuw i8 3, %n
  %m = add i8 %p, -1
  %r = and i8 %p, %m
  ret i8 %r
}
