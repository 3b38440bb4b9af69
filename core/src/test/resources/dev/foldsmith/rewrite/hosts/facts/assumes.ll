; An assume matches an earlier one or a later one that is sure to run.

; rule: assumed-bound
; expect: rewritten
define i1 @earlier(i8 %v) {
  %c = icmp ult i8 %v, 5
  call void @llvm.assume(i1 %c)
  call void @other()
  %q = icmp ugt i8 %v, 9
  ret i1 %q
}

define i1 @earlier.after(i8 %v) {
  %c = icmp ult i8 %v, 5
  call void @llvm.assume(i1 %c)
  call void @other()
  ret i1 false
}

; rule: assumed-bound
; expect: rewritten
define i1 @later(i8 %v) {
  %q = icmp ugt i8 %v, 9
  %c = icmp ult i8 %v, 5
  call void @llvm.assume(i1 %c)
  ret i1 %q
}

define i1 @later.after(i8 %v) {
  %c = icmp ult i8 %v, 5
  call void @llvm.assume(i1 %c)
  ret i1 false
}

; rule: assumed-bound
; expect: kept
define i1 @after_a_call(i8 %v) {
  %q = icmp ugt i8 %v, 9
  call void @other()
  %c = icmp ult i8 %v, 5
  call void @llvm.assume(i1 %c)
  ret i1 %q
}

; rule: assumed-bound
; expect: kept
define i1 @none(i8 %v) {
  %q = icmp ugt i8 %v, 9
  ret i1 %q
}

declare void @other()
