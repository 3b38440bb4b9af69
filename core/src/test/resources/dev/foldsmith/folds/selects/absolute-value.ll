; x <s 0 ? -x : x => abs(x)

define i8 @src(i8 %x) {
  %t1 = icmp slt i8 %x, 0
  %t2 = sub i8 0, %x
  %t3 = select i1 %t1, i8 %t2, i8 %x
  ret i8 %t3
}

define i8 @tgt(i8 %x) {
  %t1 = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = icmp slt i32 %x, 0
  %t2 = sub i32 0, %x
  %t3 = select i1 %t1, i32 %t2, i32 %x
  ret i32 %t3
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = icmp slt i8 %x, 1
  %t2 = sub i8 0, %x
  %t3 = select i1 %t1, i8 %t2, i8 %x
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = icmp slt i8 %x, 0
  %t2 = sub nsw i8 0, %x
  %t3 = select i1 %t1, i8 %t2, i8 %x
  ret i8 %t3
}

; expect: kept. 1 is negated.
define i8 @near_miss(i8 %x) {
  %t1 = icmp slt i8 %x, 2
  %t2 = sub i8 0, %x
  %t3 = select i1 %t1, i8 %t2, i8 %x
  ret i8 %t3
}
