; expect: generalized. A dominating condition becomes a precondition.

define i1 @src(i32 %x) {
  %c = icmp ugt i32 %x, 100
  br i1 %c, label %big, label %small
small:
  call void @log()
  ret i1 false
big:
  %r = icmp ugt i32 %x, 50
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %c = icmp ugt i32 %x, 100
  br i1 %c, label %big, label %small
small:
  call void @log()
  ret i1 false
big:
  ret i1 true
}

; expect: rewritten
define i1 @assumed(i8 %x) {
  %c = icmp ugt i8 %x, 9
  call void @llvm.assume(i1 %c)
  %r = icmp ugt i8 %x, 4
  ret i1 %r
}

declare void @log()
