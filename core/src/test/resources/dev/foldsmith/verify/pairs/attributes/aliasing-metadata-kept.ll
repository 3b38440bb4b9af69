; expect: valid. Each access has the source's tag, under whatever number.

!0 = !{!2, !2, i64 0}
!1 = !{!2, !2, i64 0}
!2 = !{!"short", !3, i64 0}
!3 = !{!"root"}

define i16 @src(ptr %a) {
  %v = load i16, ptr %a, !tbaa !0
  %r = add i16 %v, 0
  ret i16 %r
}

define i16 @tgt(ptr %a) {
  %v = load i16, ptr %a, !tbaa !1
  ret i16 %v
}
