; a switch that maps each case k to k + C, as its default does => x + C

define i8 @src(i8 %x) {
entry:
  switch i8 %x, label %default [
    i8 3, label %case0
    i8 8, label %case1
  ]
default:
  %t1 = add i8 %x, 10
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t2 = phi i8 [ %t1, %default ], [ 13, %case0 ], [ 18, %case1 ]
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = add i8 %x, 10
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
entry:
  switch i8 %x, label %default [
    i8 -1, label %case0
    i8 40, label %case1
  ]
default:
  %t1 = add i8 %x, 5
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t2 = phi i8 [ %t1, %default ], [ 4, %case0 ], [ 45, %case1 ]
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
entry:
  switch i32 %x, label %default [
    i32 3, label %case0
    i32 8, label %case1
  ]
default:
  %t1 = add i32 %x, 10
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t2 = phi i32 [ %t1, %default ], [ 13, %case0 ], [ 18, %case1 ]
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
entry:
  switch i8 %x, label %default [
    i8 3, label %case0
    i8 8, label %case1
  ]
default:
  %t1 = add nsw i8 %x, 10
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t2 = phi i8 [ %t1, %default ], [ 13, %case0 ], [ 18, %case1 ]
  ret i8 %t2
}

; expect: kept. One case gives another value.
define i8 @near_miss(i8 %x) {
entry:
  switch i8 %x, label %default [
    i8 3, label %case0
    i8 8, label %case1
  ]
default:
  %t1 = add i8 %x, 10
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t2 = phi i8 [ %t1, %default ], [ 13, %case0 ], [ 19, %case1 ]
  ret i8 %t2
}
