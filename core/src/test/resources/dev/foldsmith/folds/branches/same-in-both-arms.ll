; both arms compute x + C => x + C

define i8 @src(i1 %b, i8 %x) {
entry:
  br i1 %b, label %then, label %else
then:
  %t1 = add i8 %x, 9
  br label %join
else:
  %t2 = add i8 %x, 9
  br label %join
join:
  %t3 = phi i8 [ %t1, %then ], [ %t2, %else ]
  ret i8 %t3
}

define i8 @tgt(i1 %b, i8 %x) {
  %t1 = add i8 %x, 9
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i1 %b, i8 %x) {
entry:
  br i1 %b, label %then, label %else
then:
  %t1 = add i8 %x, -40
  br label %join
else:
  %t2 = add i8 %x, -40
  br label %join
join:
  %t3 = phi i8 [ %t1, %then ], [ %t2, %else ]
  ret i8 %t3
}

; expect: rewritten
define i32 @other_type(i1 %b, i32 %x) {
entry:
  br i1 %b, label %then, label %else
then:
  %t1 = add i32 %x, 9
  br label %join
else:
  %t2 = add i32 %x, 9
  br label %join
join:
  %t3 = phi i32 [ %t1, %then ], [ %t2, %else ]
  ret i32 %t3
}

; expect: rewritten
define i8 @more_flags(i1 %b, i8 %x) {
entry:
  br i1 %b, label %then, label %else
then:
  %t1 = add nsw i8 %x, 9
  br label %join
else:
  %t2 = add nsw i8 %x, 9
  br label %join
join:
  %t3 = phi i8 [ %t1, %then ], [ %t2, %else ]
  ret i8 %t3
}

; expect: kept. The arms differ.
define i8 @near_miss(i1 %b, i8 %x) {
entry:
  br i1 %b, label %then, label %else
then:
  %t1 = add i8 %x, 9
  br label %join
else:
  %t2 = add i8 %x, 10
  br label %join
join:
  %t3 = phi i8 [ %t1, %then ], [ %t2, %else ]
  ret i8 %t3
}
