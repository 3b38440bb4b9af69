; foldsmith-rule: 1
; expect: automata. A fixed width stands beside a variable one.

define i1 @src(i8 %x) {
  %a = zext i8 %x to iW
  %r = icmp ult iW %a, 256
  ret i1 %r
}

define i1 @tgt(i8 %x) {
  ret i1 true
}
