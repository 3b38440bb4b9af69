; foldsmith-rule: 1
; expect: structure. A count passes through a select.

define iW @src(i1 %c, iW %x, iW %y) {
  %a = call iW @llvm.ctpop(iW %x)
  %b = call iW @llvm.ctpop(iW %y)
  %r = select i1 %c, iW %a, iW %b
  ret iW %r
}

define iW @tgt(i1 %c, iW %x, iW %y) {
  %s = select i1 %c, iW %x, iW %y
  %r = call iW @llvm.ctpop(iW %s)
  ret iW %r
}
