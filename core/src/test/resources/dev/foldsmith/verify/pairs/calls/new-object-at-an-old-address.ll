; expect: unknown. The old pointer is dead even where it equals the new one.
; reason: a callee allocates

declare ptr @renew(ptr)

define i8 @src(ptr %old) {
  store i8 0, ptr %old
  %new = call ptr @renew(ptr %old)
  %same = icmp eq ptr %old, %new
  call void @llvm.assume(i1 %same)
  %v = load i8, ptr %new
  ret i8 %v
}

define i8 @tgt(ptr %old) {
  store i8 0, ptr %old
  %new = call ptr @renew(ptr %old)
  %v = load i8, ptr %old
  ret i8 %v
}
