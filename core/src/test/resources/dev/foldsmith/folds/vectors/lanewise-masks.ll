; (x & C1) & C2 => x & (C1 & C2), lane by lane

define <2 x i8> @src(<2 x i8> %x) {
  %t1 = and <2 x i8> %x, <i8 29, i8 60>
  %t2 = and <2 x i8> %t1, <i8 23, i8 103>
  ret <2 x i8> %t2
}

define <2 x i8> @tgt(<2 x i8> %x) {
  %t1 = and <2 x i8> %x, <i8 21, i8 36>
  ret <2 x i8> %t1
}

; expect: rewritten
define <2 x i8> @other_constants(<2 x i8> %x) {
  %t1 = and <2 x i8> %x, <i8 7, i8 -2>
  %t2 = and <2 x i8> %t1, <i8 14, i8 77>
  ret <2 x i8> %t2
}

; expect: rewritten
define <2 x i32> @other_type(<2 x i32> %x) {
  %t1 = and <2 x i32> %x, <i32 29, i32 60>
  %t2 = and <2 x i32> %t1, <i32 23, i32 103>
  ret <2 x i32> %t2
}

; expect: rewritten
define <4 x i8> @other_lanes(<4 x i8> %x) {
  %t1 = and <4 x i8> %x, <i8 3, i8 5, i8 6, i8 9>
  %t2 = and <4 x i8> %t1, <i8 9, i8 12, i8 3, i8 7>
  ret <4 x i8> %t2
}

; expect: kept. The first sets bits.
define <2 x i8> @near_miss(<2 x i8> %x) {
  %t1 = or <2 x i8> %x, <i8 29, i8 60>
  %t2 = and <2 x i8> %t1, <i8 23, i8 103>
  ret <2 x i8> %t2
}
