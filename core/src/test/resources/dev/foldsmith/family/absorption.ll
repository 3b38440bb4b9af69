; A rule over i1 alone has nothing to generalize but its operations.

define i1 @src(i1 %x, i1 %y) {
  %n = xor i1 %x, true
  %a = or i1 %n, %y
  %r = and i1 %x, %a
  ret i1 %r
}

define i1 @tgt(i1 %x, i1 %y) {
  %r = and i1 %x, %y
  ret i1 %r
}

; expect: rewritten
define i1 @dual(i1 %x, i1 %y) {
  %n = xor i1 %x, true
  %a = and i1 %n, %y
  %r = or i1 %x, %a
  ret i1 %r
}

; expect: rewritten
define i1 @logical(i1 %x, i1 %y) {
  %n = xor i1 %x, true
  %a = select i1 %n, i1 true, i1 %y
  %r = select i1 %x, i1 %a, i1 false
  ret i1 %r
}
