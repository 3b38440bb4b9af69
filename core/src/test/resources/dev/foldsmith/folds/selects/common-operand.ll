; c ? x + y : x + z => x + (c ? y : z)

define i8 @src(i1 %c, i8 %x, i8 %y, i8 %z) {
  %t1 = add i8 %x, %y
  %t2 = add i8 %x, %z
  %t3 = select i1 %c, i8 %t1, i8 %t2
  ret i8 %t3
}

define i8 @tgt(i1 %c, i8 %x, i8 %y, i8 %z) {
  %t1 = select i1 %c, i8 %y, i8 %z
  %t2 = add i8 %x, %t1
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i1 %c, i32 %x, i32 %y, i32 %z) {
  %t1 = add i32 %x, %y
  %t2 = add i32 %x, %z
  %t3 = select i1 %c, i32 %t1, i32 %t2
  ret i32 %t3
}

; expect: rewritten
define i10 @other_type_2(i1 %c, i10 %x, i10 %y, i10 %z) {
  %t1 = add i10 %x, %y
  %t2 = add i10 %x, %z
  %t3 = select i1 %c, i10 %t1, i10 %t2
  ret i10 %t3
}

; expect: rewritten
define i8 @commuted(i1 %c, i8 %x, i8 %y, i8 %z) {
  %t1 = add i8 %y, %x
  %t2 = add i8 %z, %x
  %t3 = select i1 %c, i8 %t1, i8 %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i1 %c, i8 %x, i8 %y, i8 %z) {
  %t1 = add i8 %x, %y
  %t2 = add nsw i8 %x, %z
  %t3 = select i1 %c, i8 %t1, i8 %t2
  ret i8 %t3
}

; expect: kept. The operations differ.
define i8 @near_miss(i1 %c, i8 %x, i8 %y, i8 %z) {
  %t1 = add i8 %x, %y
  %t2 = sub i8 %x, %z
  %t3 = select i1 %c, i8 %t1, i8 %t2
  ret i8 %t3
}
