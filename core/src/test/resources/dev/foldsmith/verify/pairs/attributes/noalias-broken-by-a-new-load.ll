; expect: unknown. The same promise can be broken by the target alone.
; reason: makes an access

define void @src(ptr noalias %a, ptr dereferenceable(1) %b) {
  store i8 4, ptr %a
  ret void
}

define void @tgt(ptr noalias %a, ptr dereferenceable(1) %b) {
  store i8 4, ptr %a
  %v = load i8, ptr %b
  ret void
}
