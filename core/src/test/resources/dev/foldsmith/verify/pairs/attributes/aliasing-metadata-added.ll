; expect: unknown. The accesses may overlap.
; reason: metadata

!0 = !{!1}
!1 = !{!"scope", !2}
!2 = !{!"domain"}

define i8 @src(ptr %a, ptr %b) {
  store i8 1, ptr %a
  %v = load i8, ptr %b
  ret i8 %v
}

define i8 @tgt(ptr %a, ptr %b) {
  store i8 1, ptr %a, !alias.scope !0
  %v = load i8, ptr %b, !noalias !0
  ret i8 %v
}
