; x with its top bit smeared down, counted => W - ctlz(x)

define i4 @src(i4 %x) {
  %t1 = lshr i4 %x, 1
  %t2 = or i4 %x, %t1
  %t3 = lshr i4 %t2, 2
  %t4 = or i4 %t2, %t3
  %t5 = call i4 @llvm.ctpop(i4 %t4)
  ret i4 %t5
}

define i4 @tgt(i4 %x) {
  %t1 = call i4 @llvm.ctlz(i4 %x, i1 false)
  %t2 = sub i4 4, %t1
  ret i4 %t2
}

; expect: rewritten
define i3 @other_type(i3 %x) {
  %t1 = lshr i3 %x, 1
  %t2 = or i3 %x, %t1
  %t3 = lshr i3 %t2, 2
  %t4 = or i3 %t2, %t3
  %t5 = call i3 @llvm.ctpop(i3 %t4)
  ret i3 %t5
}

; expect: rewritten
define <2 x i4> @other_lanes(<2 x i4> %x) {
  %t1 = lshr <2 x i4> %x, splat (i4 1)
  %t2 = or <2 x i4> %x, %t1
  %t3 = lshr <2 x i4> %t2, splat (i4 2)
  %t4 = or <2 x i4> %t2, %t3
  %t5 = call <2 x i4> @llvm.ctpop(<2 x i4> %t4)
  ret <2 x i4> %t5
}

; expect: rewritten
define i4 @commuted(i4 %x) {
  %t1 = lshr i4 %x, 1
  %t2 = or i4 %t1, %x
  %t3 = lshr i4 %t2, 2
  %t4 = or i4 %t3, %t2
  %t5 = call i4 @llvm.ctpop(i4 %t4)
  ret i4 %t5
}

; expect: kept. Two steps reach four bits only.
define i8 @near_miss(i8 %x) {
  %t1 = lshr i8 %x, 1
  %t2 = or i8 %x, %t1
  %t3 = lshr i8 %t2, 2
  %t4 = or i8 %t2, %t3
  %t5 = call i8 @llvm.ctpop(i8 %t4)
  ret i8 %t5
}
