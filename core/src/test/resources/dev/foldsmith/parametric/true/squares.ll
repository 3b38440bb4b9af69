; foldsmith-rule: 1
; expect: automata. Products are multiplied out, and the automaton adds up the monomials.

define iW @src(iW %x, iW %y) {
  %a = add iW %x, %y
  %b = sub iW %x, %y
  %r = mul iW %a, %b
  ret iW %r
}

define iW @tgt(iW %x, iW %y) {
  %a = mul iW %x, %x
  %b = mul iW %y, %y
  %r = sub iW %a, %b
  ret iW %r
}
