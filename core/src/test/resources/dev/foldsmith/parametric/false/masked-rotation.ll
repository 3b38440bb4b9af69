; foldsmith-rule: 1
; expect: none. A mask is a remainder only by a power of two.
; fails-at: W=i3

define iW @src(iW %x, iW %s) {
  %r = call iW @llvm.fshl(iW %x, iW %x, iW %s)
  ret iW %r
}

define iW @tgt(iW %x, iW %s) {
  %m = sub iW width(iW), 1
  %t = and iW %s, %m
  %r = call iW @llvm.fshl(iW %x, iW %x, iW %t)
  ret iW %r
}
