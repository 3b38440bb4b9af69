; The signed twin holds but for -1.

define i8 @src(i8 %x) {
  %a = urem i8 %x, 60
  %r = urem i8 %a, 10
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = urem i8 %x, 10
  ret i8 %r
}

; expect: rewritten
define i8 @signed(i8 %x) {
  %a = srem i8 %x, 42
  %r = srem i8 %a, 7
  ret i8 %r
}

; expect: kept
define i8 @minus_one(i8 %x) {
  %a = srem i8 %x, 42
  %r = srem i8 %a, -1
  ret i8 %r
}
