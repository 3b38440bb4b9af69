; under x == C1, x * C2 is a constant

define i8 @src(i8 %x) {
entry:
  %t1 = icmp eq i8 %x, 6
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  %t2 = mul i8 %x, 7
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
entry:
  %t1 = icmp eq i8 %x, 6
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  ret i8 42
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
entry:
  %t1 = icmp eq i8 %x, -3
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  %t2 = mul i8 %x, 19
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
entry:
  %t1 = icmp eq i32 %x, 6
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i32 0
then:
  %t2 = mul i32 %x, 7
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
entry:
  %t1 = icmp eq i8 %x, 6
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  %t2 = mul nsw i8 %x, 7
  ret i8 %t2
}

; expect: kept. The other edge.
define i8 @near_miss(i8 %x) {
entry:
  %t1 = icmp ne i8 %x, 6
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  %t2 = mul i8 %x, 7
  ret i8 %t2
}

declare void @other()
