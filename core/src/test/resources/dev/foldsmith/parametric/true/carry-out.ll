; foldsmith-rule: 1
; expect: automata. An overflow intrinsic has two members.

define i1 @src(iW %x, iW %y) {
  %p = call { iW, i1 } @llvm.uadd.with.overflow(iW %x, iW %y)
  %s = extractvalue { iW, i1 } %p, 0
  %r = icmp ult iW %s, %y
  ret i1 %r
}

define i1 @tgt(iW %x, iW %y) {
  %p = call { iW, i1 } @llvm.uadd.with.overflow(iW %x, iW %y)
  %r = extractvalue { iW, i1 } %p, 1
  ret i1 %r
}
