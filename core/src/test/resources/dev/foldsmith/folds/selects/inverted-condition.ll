; !c ? x : y => c ? y : x

define i8 @src(i1 %c, i8 %x, i8 %y) {
  %t1 = xor i1 %c, true
  %t2 = select i1 %t1, i8 %x, i8 %y
  ret i8 %t2
}

define i8 @tgt(i1 %c, i8 %x, i8 %y) {
  %t1 = select i1 %c, i8 %y, i8 %x
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i1 %c, i32 %x, i32 %y) {
  %t1 = xor i1 %c, true
  %t2 = select i1 %t1, i32 %x, i32 %y
  ret i32 %t2
}

; expect: rewritten
; gap: an integer rule does not match floats
define half @other_form(i1 %c, half %f, half %g) {
  %t1 = xor i1 %c, true
  %t2 = select i1 %t1, half %f, half %g
  ret half %t2
}

; expect: kept. d may be false.
define i8 @near_miss(i1 %c, i1 %d, i8 %x, i8 %y) {
  %t1 = xor i1 %c, %d
  %t2 = select i1 %t1, i8 %x, i8 %y
  ret i8 %t2
}
