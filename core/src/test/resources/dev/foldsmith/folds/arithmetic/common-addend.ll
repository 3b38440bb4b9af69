; (x + y) - (x + z) => y - z

define i8 @src(i8 %x, i8 %y, i8 %z) {
  %t1 = add i8 %x, %y
  %t2 = add i8 %x, %z
  %t3 = sub i8 %t1, %t2
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y, i8 %z) {
  %t1 = sub i8 %y, %z
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y, i32 %z) {
  %t1 = add i32 %x, %y
  %t2 = add i32 %x, %z
  %t3 = sub i32 %t1, %t2
  ret i32 %t3
}

; expect: rewritten
define <2 x i8> @other_lanes(<2 x i8> %x, <2 x i8> %y, <2 x i8> %z) {
  %t1 = add <2 x i8> %x, %y
  %t2 = add <2 x i8> %x, %z
  %t3 = sub <2 x i8> %t1, %t2
  ret <2 x i8> %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y, i8 %z) {
  %t1 = add i8 %y, %x
  %t2 = add i8 %z, %x
  %t3 = sub i8 %t1, %t2
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y, i8 %z) {
  %t1 = add i8 %x, %y
  %t2 = add i8 %x, %z
  %t3 = sub nsw i8 %t1, %t2
  ret i8 %t3
}

; expect: kept. An or loses bits.
define i8 @near_miss(i8 %x, i8 %y, i8 %z) {
  %t1 = or i8 %x, %y
  %t2 = or i8 %x, %z
  %t3 = sub i8 %t1, %t2
  ret i8 %t3
}
