; zext(x) <u C => x <u trunc(C), where C fits

define i1 @src(i8 %x) {
  %t1 = zext i8 %x to i32
  %t2 = icmp ult i32 %t1, 77
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ult i8 %x, 77
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = zext i8 %x to i32
  %t2 = icmp ult i32 %t1, 200
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i16 %x) {
  %t1 = zext i16 %x to i64
  %t2 = icmp ult i64 %t1, 40000
  ret i1 %t2
}

; expect: kept. The constant does not fit.
define i1 @near_miss(i8 %x) {
  %t1 = zext i8 %x to i32
  %t2 = icmp ult i32 %t1, 300
  ret i1 %t2
}
