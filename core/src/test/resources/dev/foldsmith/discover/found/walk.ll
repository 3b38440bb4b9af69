; expect: found. The walk alone shortens a program.
; method: stochastic
; target-has: ret i32 %x

define i32 @src(i32 %x, i32 %y) {
  %a = and i32 %x, %y
  %o = or i32 %x, %y
  %s = sub i32 %o, %a
  %r = xor i32 %s, %y
  ret i32 %r
}
