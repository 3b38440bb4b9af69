; expect: valid. They lie apart.
; no-rule: alloca

define i1 @src() {
  %a = alloca i8
  %b = alloca i8
  %r = icmp eq ptr %a, %b
  ret i1 %r
}

define i1 @tgt() {
  ret i1 false
}
