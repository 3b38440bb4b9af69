; -zext(c) => sext(c)

define i8 @src(i1 %c) {
  %t1 = zext i1 %c to i8
  %t2 = sub i8 0, %t1
  ret i8 %t2
}

define i8 @tgt(i1 %c) {
  %t1 = sext i1 %c to i8
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i1 %c) {
  %t1 = zext i1 %c to i64
  %t2 = sub i64 0, %t1
  ret i64 %t2
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i1> %c) {
  %t1 = zext <4 x i1> %c to <4 x i8>
  %t2 = sub <4 x i8> zeroinitializer, %t1
  ret <4 x i8> %t2
}

; expect: rewritten
define i8 @more_flags(i1 %c) {
  %t1 = zext i1 %c to i8
  %t2 = sub nsw i8 0, %t1
  ret i8 %t2
}

; expect: kept. Only a single bit negates to its sign.
define i32 @near_miss(i8 %x) {
  %t1 = zext i8 %x to i32
  %t2 = sub i32 0, %t1
  ret i32 %t2
}
