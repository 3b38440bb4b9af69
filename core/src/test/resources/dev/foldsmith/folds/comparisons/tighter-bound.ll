; x <u C1 && x <u C2 => x <u min(C1, C2)

define i1 @src(i8 %x) {
  %t1 = icmp ult i8 %x, 20
  %t2 = icmp ult i8 %x, 50
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(i8 %x) {
  %t1 = icmp ult i8 %x, 20
  ret i1 %t1
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
  %t1 = icmp ult i8 %x, 3
  %t2 = icmp ult i8 %x, 99
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type(i32 %x) {
  %t1 = icmp ult i32 %x, 20
  %t2 = icmp ult i32 %x, 70000
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_constants_2(i8 %x) {
  %t1 = icmp ult i8 %x, 90
  %t2 = icmp ult i8 %x, 14
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(i8 %x) {
  %t1 = icmp ult i8 %x, 50
  %t2 = icmp ult i8 %x, 20
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. Two values.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = icmp ult i8 %x, 20
  %t2 = icmp ult i8 %y, 50
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}
