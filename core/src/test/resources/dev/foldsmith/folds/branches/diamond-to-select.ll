; a diamond that only picks a value => select

define i8 @src(i1 %b, i8 %x, i8 %y) {
entry:
  br i1 %b, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t1 = phi i8 [ %x, %then ], [ %y, %else ]
  ret i8 %t1
}

define i8 @tgt(i1 %b, i8 %x, i8 %y) {
  %t1 = select i1 %b, i8 %x, i8 %y
  ret i8 %t1
}

; expect: rewritten
define i32 @other_type(i1 %b, i32 %x, i32 %y) {
entry:
  br i1 %b, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t1 = phi i32 [ %x, %then ], [ %y, %else ]
  ret i32 %t1
}

; expect: rewritten
define i64 @other_type_2(i1 %b, i64 %x, i64 %y) {
entry:
  br i1 %b, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %t1 = phi i64 [ %x, %then ], [ %y, %else ]
  ret i64 %t1
}

; expect: kept. The division may trap.
define i8 @near_miss(i1 %b, i8 %x, i8 %y, i8 %z) {
entry:
  br i1 %b, label %then, label %else
then:
  %t1 = udiv i8 %x, %z
  br label %join
else:
  br label %join
join:
  %t2 = phi i8 [ %t1, %then ], [ %y, %else ]
  ret i8 %t2
}
