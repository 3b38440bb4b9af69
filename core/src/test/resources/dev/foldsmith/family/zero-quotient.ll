; The signed twin is false.

define i1 @src(i8 %x, i8 %y) {
  %q = udiv i8 %x, %y
  %r = icmp eq i8 %q, 0
  ret i1 %r
}

define i1 @tgt(i8 %x, i8 %y) {
  %r = icmp ult i8 %x, %y
  ret i1 %r
}

; expect: rewritten
define i1 @inverse(i8 %x, i8 %y) {
  %q = udiv i8 %x, %y
  %r = icmp ne i8 %q, 0
  ret i1 %r
}

; expect: kept
define i1 @signed(i8 %x, i8 %y) {
  %q = sdiv i8 %x, %y
  %r = icmp eq i8 %q, 0
  ret i1 %r
}
