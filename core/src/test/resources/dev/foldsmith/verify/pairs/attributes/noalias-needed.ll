; expect: unknown. The counterexample breaks the source's promise.
; reason: noalias

define i8 @src(ptr noalias %a, ptr noalias %b) {
  store i8 4, ptr %a
  store i8 5, ptr %b
  %v = load i8, ptr %a
  ret i8 %v
}

define i8 @tgt(ptr noalias %a, ptr noalias %b) {
  store i8 4, ptr %a
  store i8 5, ptr %b
  ret i8 4
}
