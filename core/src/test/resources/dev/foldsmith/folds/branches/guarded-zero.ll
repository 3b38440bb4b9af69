; x == 0 ? 0 : x * y, by a branch => x * freeze(y)

define i8 @src(i8 %x, i8 %y) {
entry:
  %t1 = icmp eq i8 %x, 0
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  %t2 = mul i8 %x, %y
  br label %join
join:
  %t3 = phi i8 [ 0, %then ], [ %t2, %else ]
  ret i8 %t3
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = freeze i8 %y
  %t2 = mul i8 %x, %t1
  ret i8 %t2
}

; expect: rewritten
define i16 @other_type(i16 %x, i16 %y) {
entry:
  %t1 = icmp eq i16 %x, 0
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  %t2 = mul i16 %x, %y
  br label %join
join:
  %t3 = phi i16 [ 0, %then ], [ %t2, %else ]
  ret i16 %t3
}

; expect: rewritten
define i4 @other_type_2(i4 %x, i4 %y) {
entry:
  %t1 = icmp eq i4 %x, 0
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  %t2 = mul i4 %x, %y
  br label %join
join:
  %t3 = phi i4 [ 0, %then ], [ %t2, %else ]
  ret i4 %t3
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
entry:
  %t1 = icmp eq i8 %x, 0
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  %t2 = mul i8 %y, %x
  br label %join
join:
  %t3 = phi i8 [ 0, %then ], [ %t2, %else ]
  ret i8 %t3
}

; expect: rewritten
define i8 @more_flags(i8 %x, i8 %y) {
entry:
  %t1 = icmp eq i8 %x, 0
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  %t2 = mul nsw i8 %x, %y
  br label %join
join:
  %t3 = phi i8 [ 0, %then ], [ %t2, %else ]
  ret i8 %t3
}

; expect: kept. 1 * y is not 0.
define i8 @near_miss(i8 %x, i8 %y) {
entry:
  %t1 = icmp eq i8 %x, 1
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  %t2 = mul i8 %x, %y
  br label %join
join:
  %t3 = phi i8 [ 0, %then ], [ %t2, %else ]
  ret i8 %t3
}
