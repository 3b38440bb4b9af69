; x >u y ? x - y : 0 => usub.sat(x, y)

define i8 @src(i8 %x, i8 %y) {
  %t1 = icmp ugt i8 %x, %y
  %t2 = sub i8 %x, %y
  %t3 = select i1 %t1, i8 %t2, i8 0
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.usub.sat(i8 %x, i8 %y)
  ret i8 %t1
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
  %t1 = icmp ugt i16 %x, %y
  %t2 = sub i16 %x, %y
  %t3 = select i1 %t1, i16 %t2, i16 0
  ret i16 %t3
}

; expect: rewritten
define i64 @other_type_2(i64 %x, i64 %y) {
  %t1 = icmp ugt i64 %x, %y
  %t2 = sub i64 %x, %y
  %t3 = select i1 %t1, i64 %t2, i64 0
  ret i64 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
  %t1 = icmp ult i8 %y, %x
  %t2 = sub i8 %x, %y
  %t3 = select i1 %t1, i8 %t2, i8 0
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
  %t1 = icmp ugt i8 %x, %y
  %t2 = sub nsw i8 %x, %y
  %t3 = select i1 %t1, i8 %t2, i8 0
  ret i8 %t3
}

; expect: kept. The comparison is signed.
define i8 @near_miss(i8 %x, i8 %y) {
  %t1 = icmp sgt i8 %x, %y
  %t2 = sub i8 %x, %y
  %t3 = select i1 %t1, i8 %t2, i8 0
  ret i8 %t3
}
