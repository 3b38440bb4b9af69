; x >s y ? x : y, by a branch => smax(x, y)

define i8 @src(i8 %x, i8 %y) {
entry:
  %t1 = icmp sgt i8 %x, %y
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t2 = phi i8 [ %x, %then ], [ %y, %else ]
  ret i8 %t2
}

define i8 @tgt(i8 %x, i8 %y) {
  %t1 = call i8 @llvm.smax(i8 %x, i8 %y)
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i32 %x, i32 %y) {
entry:
  %t1 = icmp sgt i32 %x, %y
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t2 = phi i32 [ %x, %then ], [ %y, %else ]
  ret i32 %t2
}

; expect: rewritten
define i16 @other_type_2(i16 %x, i16 %y) {
entry:
  %t1 = icmp sgt i16 %x, %y
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t2 = phi i16 [ %x, %then ], [ %y, %else ]
  ret i16 %t2
}

; expect: rewritten
define i8 @commuted(i8 %x, i8 %y) {
entry:
  %t1 = icmp slt i8 %y, %x
  br i1 %t1, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t2 = phi i8 [ %x, %then ], [ %y, %else ]
  ret i8 %t2
}

; expect: kept. One arm is another value.
define i8 @near_miss(i8 %x, i8 %y, i8 %z) {
entry:
  %t1 = icmp sgt i8 %x, %y
  br i1 %t1, label %then, label %else
then:
  %t2 = udiv i8 %x, %z
  br label %join
else:
  br label %join
join:
  %t3 = phi i8 [ %t2, %then ], [ %y, %else ]
  ret i8 %t3
}
