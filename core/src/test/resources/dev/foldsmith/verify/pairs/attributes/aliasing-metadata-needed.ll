; expect: unknown. The counterexample breaks the source's tags.
; reason: aliasing metadata

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"short", !4, i64 0}
!3 = !{!"half", !4, i64 0}
!4 = !{!"root"}

define i16 @src(ptr %a, ptr %b) {
  store i16 1, ptr %a, !tbaa !0
  store half 0.0, ptr %b, !tbaa !1
  %v = load i16, ptr %a, !tbaa !0
  ret i16 %v
}

define i16 @tgt(ptr %a, ptr %b) {
  store i16 1, ptr %a, !tbaa !0
  store half 0.0, ptr %b, !tbaa !1
  ret i16 1
}
