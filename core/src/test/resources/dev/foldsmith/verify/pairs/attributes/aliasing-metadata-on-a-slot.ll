; expect: unknown. The two accesses do alias.
; reason: metadata

!0 = !{!1}
!1 = !{!"scope", !2}
!2 = !{!"domain"}

define i8 @src() {
  ret i8 1
}

define i8 @tgt() {
  %s = alloca i8
  store i8 1, ptr %s, !alias.scope !0
  %v = load i8, ptr %s, !noalias !0
  ret i8 %v
}
