; A member that is two exchanges away.

define i8 @src(i8 %x, i8 %y, i8 %n) {
  %a = lshr i8 %x, %n
  %b = lshr i8 %y, %n
  %r = call i8 @llvm.umax.i8(i8 %a, i8 %b)
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y, i8 %n) {
  %a = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  %r = lshr i8 %a, %n
  ret i8 %r
}

; expect: rewritten
define i8 @minimum_of_ashr(i8 %x, i8 %y, i8 %n) {
  %a = ashr i8 %x, %n
  %b = ashr i8 %y, %n
  %r = call i8 @llvm.umin.i8(i8 %a, i8 %b)
  ret i8 %r
}

; expect: kept
define i8 @signed_of_lshr(i8 %x, i8 %y, i8 %n) {
  %a = lshr i8 %x, %n
  %b = lshr i8 %y, %n
  %r = call i8 @llvm.smax.i8(i8 %a, i8 %b)
  ret i8 %r
}
