; (x ^ y) == 0 => x == y

define i1 @src(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = icmp eq i8 %x, %y
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i32 %x, i32 %y) {
  %t1 = xor i32 %x, %y
  %t2 = icmp eq i32 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define <4 x i1> @other_lanes(<4 x i8> %x, <4 x i8> %y) {
  %t1 = xor <4 x i8> %x, %y
  %t2 = icmp eq <4 x i8> %t1, zeroinitializer
  ret <4 x i1> %t2
}

; expect: rewritten
define i1 @commuted(i8 %x, i8 %y) {
  %t1 = xor i8 %y, %x
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: kept. They differ in a bit.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = xor i8 %x, %y
  %t2 = icmp eq i8 %t1, 1
  ret i1 %t2
}
