; the sum of bits by pairs and then by nibbles => ctpop(x)

define i4 @src(i4 %x) {
  %t1 = lshr i4 %x, 1
  %t2 = and i4 %t1, 5
  %t3 = sub i4 %x, %t2
  %t4 = and i4 %t3, 3
  %t5 = lshr i4 %t3, 2
  %t6 = and i4 %t5, 3
  %t7 = add i4 %t4, %t6
  ret i4 %t7
}

define i4 @tgt(i4 %x) {
  %t1 = call i4 @llvm.ctpop(i4 %x)
  ret i4 %t1
}

; expect: rewritten
define <2 x i4> @other_lanes(<2 x i4> %x) {
  %t1 = lshr <2 x i4> %x, splat (i4 1)
  %t2 = and <2 x i4> %t1, splat (i4 5)
  %t3 = sub <2 x i4> %x, %t2
  %t4 = and <2 x i4> %t3, splat (i4 3)
  %t5 = lshr <2 x i4> %t3, splat (i4 2)
  %t6 = and <2 x i4> %t5, splat (i4 3)
  %t7 = add <2 x i4> %t4, %t6
  ret <2 x i4> %t7
}

; expect: rewritten
define i4 @commuted(i4 %x) {
  %t1 = lshr i4 %x, 1
  %t2 = and i4 %t1, 5
  %t3 = sub i4 %x, %t2
  %t4 = lshr i4 %t3, 2
  %t5 = and i4 %t4, 3
  %t6 = and i4 %t3, 3
  %t7 = add i4 %t5, %t6
  ret i4 %t7
}

; expect: rewritten
define i4 @more_flags(i4 %x) {
  %t1 = lshr i4 %x, 1
  %t2 = and i4 %t1, 5
  %t3 = sub i4 %x, %t2
  %t4 = and i4 %t3, 3
  %t5 = lshr i4 %t3, 2
  %t6 = and i4 %t5, 3
  %t7 = add nsw i4 %t4, %t6
  ret i4 %t7
}

; expect: kept. The upper pair is not counted.
define i4 @near_miss(i4 %x) {
  %t1 = lshr i4 %x, 1
  %t2 = and i4 %t1, 1
  %t3 = sub i4 %x, %t2
  %t4 = and i4 %t3, 3
  %t5 = lshr i4 %t3, 2
  %t6 = and i4 %t5, 3
  %t7 = add i4 %t4, %t6
  ret i4 %t7
}
