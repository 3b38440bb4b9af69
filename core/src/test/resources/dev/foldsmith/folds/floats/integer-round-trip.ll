; fptosi(sitofp(x)) => x, where the float holds every x

define i8 @src(i8 %x) {
  %t1 = sitofp i8 %x to half
  %t2 = fptosi half %t1 to i8
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}

; expect: rewritten
define i16 @other_type(i16 %x) {
  %t1 = sitofp i16 %x to float
  %t2 = fptosi float %t1 to i16
  ret i16 %t2
}

; expect: rewritten
define i32 @other_type_2(i32 %x) {
  %t1 = sitofp i32 %x to double
  %t2 = fptosi double %t1 to i32
  ret i32 %t2
}

; expect: kept. A half has 11 bits.
define i16 @near_miss(i16 %x) {
  %t1 = sitofp i16 %x to half
  %t2 = fptosi half %t1 to i16
  ret i16 %t2
}
