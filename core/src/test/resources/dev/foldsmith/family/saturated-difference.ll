; The target's constant and the precondition are learned again.

define i1 @src(i8 %x) {
  %s = call i8 @llvm.usub.sat.i8(i8 %x, i8 9)
  %r = icmp eq i8 %s, 20
  ret i1 %r
}

define i1 @tgt(i8 %x) {
  %r = icmp eq i8 %x, 29
  ret i1 %r
}

; expect: rewritten
define i1 @inverse(i8 %x) {
  %s = call i8 @llvm.usub.sat.i8(i8 %x, i8 3)
  %r = icmp ne i8 %s, 40
  ret i1 %r
}

; expect: rewritten
define i1 @sum(i8 %x) {
  %s = call i8 @llvm.uadd.sat.i8(i8 %x, i8 3)
  %r = icmp eq i8 %s, 40
  ret i1 %r
}

; expect: kept
define i1 @saturated_sum(i8 %x) {
  %s = call i8 @llvm.uadd.sat.i8(i8 %x, i8 3)
  %r = icmp eq i8 %s, -1
  ret i1 %r
}
