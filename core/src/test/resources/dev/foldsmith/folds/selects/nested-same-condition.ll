; c ? (c ? x : y) : z => c ? x : z

define i8 @src(i1 %c, i8 %x, i8 %y, i8 %z) {
  %t1 = select i1 %c, i8 %x, i8 %y
  %t2 = select i1 %c, i8 %t1, i8 %z
  ret i8 %t2
}

define i8 @tgt(i1 %c, i8 %x, i8 %y, i8 %z) {
  %t1 = select i1 %c, i8 %x, i8 %z
  ret i8 %t1
}

; expect: rewritten
define i64 @other_type(i1 %c, i64 %x, i64 %y, i64 %z) {
  %t1 = select i1 %c, i64 %x, i64 %y
  %t2 = select i1 %c, i64 %t1, i64 %z
  ret i64 %t2
}

; expect: rewritten
define <2 x i8> @other_lanes(<2 x i1> %c, <2 x i8> %x, <2 x i8> %y, <2 x i8> %z) {
  %t1 = select <2 x i1> %c, <2 x i8> %x, <2 x i8> %y
  %t2 = select <2 x i1> %c, <2 x i8> %t1, <2 x i8> %z
  ret <2 x i8> %t2
}

; expect: kept. Two conditions.
define i8 @near_miss(i1 %c, i1 %d, i8 %x, i8 %y, i8 %z) {
  %t1 = select i1 %d, i8 %x, i8 %y
  %t2 = select i1 %c, i8 %t1, i8 %z
  ret i8 %t2
}
