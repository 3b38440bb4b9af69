; expect: generalized. An assume becomes a relational fact.

define i32 @src(i32 %x, i32 %y) {
  %c = icmp ult i32 %x, %y
  call void @llvm.assume(i1 %c)
  %r = urem i32 %x, %y
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y) {
  ret i32 %x
}

; expect: rewritten
define i8 @known_bits(i8 %x, i8 %y) {
  %a = and i8 %x, 7
  %b = or i8 %y, 8
  %r = urem i8 %a, %b
  ret i8 %r
}

; expect: kept
define i8 @nothing_known(i8 %x, i8 %y) {
  %r = urem i8 %x, %y
  ret i8 %r
}
