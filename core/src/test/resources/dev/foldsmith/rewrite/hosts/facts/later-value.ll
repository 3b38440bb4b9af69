; The target cannot use a value that comes later.

; rule: assumed-equal
; expect: kept
define i8 @later(i8 %v, i8 %w) {
  %q = mul i8 %v, 3
  %p = add i8 %w, 1
  %c = icmp eq i8 %v, %p
  call void @llvm.assume(i1 %c)
  ret i8 %q
}
