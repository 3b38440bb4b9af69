; Predicates, signedness and connectives change together.

define i1 @src(i16 %x, i16 %y) {
  %a = icmp ugt i16 %x, 70
  %m = call i16 @llvm.umin.i16(i16 %x, i16 %y)
  %b = icmp ugt i16 %m, 30
  %r = and i1 %a, %b
  ret i1 %r
}

define i1 @tgt(i16 %x, i16 %y) {
  %a = icmp ugt i16 %x, 70
  %b = icmp ugt i16 %y, 30
  %r = and i1 %a, %b
  ret i1 %r
}

; expect: rewritten
define i1 @dual(i16 %x, i16 %y) {
  %a = icmp ult i16 %x, 71
  %m = call i16 @llvm.umin.i16(i16 %x, i16 %y)
  %b = icmp ult i16 %m, 31
  %r = or i1 %a, %b
  ret i1 %r
}

; expect: rewritten
define i1 @logical(i16 %x, i16 %y) {
  %a = icmp ugt i16 %x, 70
  %m = call i16 @llvm.umin.i16(i16 %x, i16 %y)
  %b = icmp ugt i16 %m, 30
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}

; expect: rewritten
define i1 @signed_mirrored_wide(i128 %x, i128 %y) {
  %a = icmp slt i128 %x, -9
  %m = call i128 @llvm.smax.i128(i128 %x, i128 %y)
  %b = icmp slt i128 %m, 4
  %r = and i1 %a, %b
  ret i1 %r
}

; expect: kept
define i1 @mixed_signs(i16 %x, i16 %y) {
  %a = icmp ugt i16 %x, 70
  %m = call i16 @llvm.smin.i16(i16 %x, i16 %y)
  %b = icmp ugt i16 %m, 30
  %r = and i1 %a, %b
  ret i1 %r
}
