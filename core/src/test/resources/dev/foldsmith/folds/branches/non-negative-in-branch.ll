; under x >s C, with C >=s -1, abs(x) => x

define i8 @src(i8 %x) {
entry:
  %t1 = icmp sgt i8 %x, 4
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  %t2 = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
entry:
  %t1 = icmp sgt i8 %x, 4
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  ret i8 %x
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
entry:
  %t1 = icmp sgt i8 %x, -1
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  %t2 = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
entry:
  %t1 = icmp sgt i32 %x, 300
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i32 0
then:
  %t2 = call i32 @llvm.abs(i32 %x, i1 false)
  ret i32 %t2
}

; expect: kept. -1 passes.
define i8 @near_miss(i8 %x) {
entry:
  %t1 = icmp sgt i8 %x, -2
  br i1 %t1, label %then, label %else
else:
  call void @other()
  ret i8 0
then:
  %t2 = call i8 @llvm.abs(i8 %x, i1 false)
  ret i8 %t2
}

declare void @other()
