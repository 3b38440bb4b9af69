; under x <u C1, x <u C2 is true, where C1 <=u C2

define i1 @src(i8 %x) {
entry:
  %t1 = icmp ult i8 %x, 10
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i1 false
then:
  %t2 = icmp ult i8 %x, 50
  ret i1 %t2
}

define i1 @tgt(i8 %x) {
entry:
  %t1 = icmp ult i8 %x, 10
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i1 false
then:
  ret i1 true
}

; expect: rewritten
define i1 @other_constants(i8 %x) {
entry:
  %t1 = icmp ult i8 %x, 33
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i1 false
then:
  %t2 = icmp ult i8 %x, 34
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i32 %x) {
entry:
  %t1 = icmp ult i32 %x, 10
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i1 false
then:
  %t2 = icmp ult i32 %x, 9000
  ret i1 %t2
}

; expect: kept. 9 fails.
define i1 @near_miss(i8 %x) {
entry:
  %t1 = icmp ult i8 %x, 10
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i1 false
then:
  %t2 = icmp ult i8 %x, 9
  ret i1 %t2
}

declare void @other()
