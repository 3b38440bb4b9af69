; expect: valid. A product that cannot overflow divides back, at a width that needs algebra.

define i64 @src(i64 %x, i64 %y) {
  %p = mul nuw i64 %x, %y
  %r = udiv i64 %p, %y
  ret i64 %r
}

define i64 @tgt(i64 %x, i64 %y) {
  ret i64 %x
}
