; foldsmith-rule: 1
; expect: none. A narrow type cannot hold each amount of a wide one.
; widths: W1 >= 7
; fails-at: W1=i7,W2=i129

define i1 @src(iW2 %x, iW2 %s) {
  %a = lshr iW2 %x, %s
  %t = trunc iW2 %s to iW1
  %z = zext iW1 %t to iW2
  %b = lshr iW2 %x, %z
  %r = icmp eq iW2 %a, %b
  ret i1 %r
}

define i1 @tgt(iW2 %x, iW2 %s) {
  ret i1 true
}
