; method: synthesis
; target-has: icmp
; target-lacks: getelementptr
define i1 @src(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr i8, ptr %p, i64 %i
  %b = getelementptr i8, ptr %p, i64 %j
  %same = icmp eq ptr %a, %b
  ret i1 %same
}
