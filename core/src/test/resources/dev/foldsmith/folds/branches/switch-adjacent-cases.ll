; a switch whose cases all give one value => a comparison

define i1 @src(i8 %x) {
entry:
  switch i8 %x, label %default [
    i8 20, label %case0
    i8 21, label %case1
  ]
default:
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t1 = phi i1 [ false, %default ], [ true, %case0 ], [ true, %case1 ]
  ret i1 %t1
}

define i1 @tgt(i8 %x) {
  %t1 = add i8 %x, -20
  %t2 = icmp ult i8 %t1, 2
  ret i1 %t2
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
entry:
  switch i8 %x, label %default [
    i8 -9, label %case0
    i8 -8, label %case1
  ]
default:
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t1 = phi i1 [ false, %default ], [ true, %case0 ], [ true, %case1 ]
  ret i1 %t1
}

; expect: rewritten
define i1 @other_type(i32 %x) {
entry:
  switch i32 %x, label %default [
    i32 700, label %case0
    i32 701, label %case1
  ]
default:
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t1 = phi i1 [ false, %default ], [ true, %case0 ], [ true, %case1 ]
  ret i1 %t1
}

; expect: kept. The cases are not adjacent.
define i1 @near_miss(i8 %x) {
entry:
  switch i8 %x, label %default [
    i8 20, label %case0
    i8 23, label %case1
  ]
default:
  br label %join
case0:
  br label %join
case1:
  br label %join
join:
  %t1 = phi i1 [ false, %default ], [ true, %case0 ], [ true, %case1 ]
  ret i1 %t1
}
