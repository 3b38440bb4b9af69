; phi(1, 0) of a branch => zext of its condition

define i8 @src(i1 %b) {
entry:
  br i1 %b, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t1 = phi i8 [ 1, %then ], [ 0, %else ]
  ret i8 %t1
}

define i8 @tgt(i1 %b) {
  %t1 = zext i1 %b to i8
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i1 %b) {
entry:
  br i1 %b, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t1 = phi i32 [ 1, %then ], [ 0, %else ]
  ret i32 %t1
}

; expect: rewritten
define i16 @other_type_2(i1 %b) {
entry:
  br i1 %b, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t1 = phi i16 [ 1, %then ], [ 0, %else ]
  ret i16 %t1
}

; expect: kept. One arm is no constant.
define i8 @near_miss(i1 %b, i8 %x, i8 %y) {
entry:
  br i1 %b, label %then, label %else
then:
  %t1 = udiv i8 %x, %y
  br label %join
else:
  br label %join
join:
  %t2 = phi i8 [ %t1, %then ], [ 0, %else ]
  ret i8 %t2
}
