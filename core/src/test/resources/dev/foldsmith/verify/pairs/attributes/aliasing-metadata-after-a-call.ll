; expect: unknown. The callee may have stored another type.
; reason: metadata

declare void @work()
!0 = !{!1, !1, i64 0}
!1 = !{!"short", !2, i64 0}
!2 = !{!"root"}

define i16 @src(ptr %a) {
  store i16 1, ptr %a, !tbaa !0
  call void @work()
  %v = load i16, ptr %a
  ret i16 %v
}

define i16 @tgt(ptr %a) {
  store i16 1, ptr %a, !tbaa !0
  call void @work()
  %v = load i16, ptr %a, !tbaa !0
  ret i16 %v
}
