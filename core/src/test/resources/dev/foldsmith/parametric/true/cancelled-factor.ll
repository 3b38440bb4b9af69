; foldsmith-rule: 1
; expect: integers. Two multiples of y that differ by less than y are equal.

define iW @src(iW %x, iW %y) {
  %m = mul nuw iW %x, %y
  %r = udiv iW %m, %y
  ret iW %r
}

define iW @tgt(iW %x, iW %y) {
  ret iW %x
}
