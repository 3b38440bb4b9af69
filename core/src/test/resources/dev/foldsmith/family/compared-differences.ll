; What holds for equality holds for an order too.

define i1 @src(i8 %x, i8 %y) {
  %a = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  %b = call i8 @llvm.usub.sat.i8(i8 %y, i8 %x)
  %r = icmp eq i8 %a, %b
  ret i1 %r
}

define i1 @tgt(i8 %x, i8 %y) {
  %r = icmp eq i8 %x, %y
  ret i1 %r
}

; expect: rewritten
define i1 @unsigned(i8 %x, i8 %y) {
  %a = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  %b = call i8 @llvm.usub.sat.i8(i8 %y, i8 %x)
  %r = icmp ule i8 %a, %b
  ret i1 %r
}

; expect: rewritten
define i1 @signed(i8 %x, i8 %y) {
  %a = call i8 @llvm.ssub.sat.i8(i8 %x, i8 %y)
  %b = call i8 @llvm.ssub.sat.i8(i8 %y, i8 %x)
  %r = icmp sgt i8 %a, %b
  ret i1 %r
}

; expect: kept
define i1 @mixed(i8 %x, i8 %y) {
  %a = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  %b = call i8 @llvm.usub.sat.i8(i8 %y, i8 %x)
  %r = icmp slt i8 %a, %b
  ret i1 %r
}
