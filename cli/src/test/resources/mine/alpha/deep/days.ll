; Both functions have the fold of a remainder that is made positive, which needs the range that srem gives.
define i32 @weekday(i32 %days) !dbg !3 {
  %rest = srem i32 %days, 7
  call void @use(i32 %rest)
  %negative = icmp slt i32 %rest, 0
  %lift = select i1 %negative, i32 7, i32 0
  %positive = add nsw i32 %lift, %rest, !dbg !5
  ret i32 %positive
}

define i32 @"<script>"(i32 %seconds) {
  %rest = srem i32 %seconds, 60
  call void @use(i32 %rest)
  %negative = icmp slt i32 %rest, 0
  %lift = select i1 %negative, i32 60, i32 0
  %positive = add nsw i32 %lift, %rest
  ret i32 %positive
}

declare void @use(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "days.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "weekday", scope: !1, file: !1, line: 40, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 42, column: 3, scope: !3)
