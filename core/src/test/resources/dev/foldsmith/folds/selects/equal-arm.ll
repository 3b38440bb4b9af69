; x == C ? C : x => x

define i8 @src(i8 %x) {
  %t1 = icmp eq i8 %x, 42
  %t2 = select i1 %t1, i8 42, i8 %x
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = icmp eq i8 %x, -7
  %t2 = select i1 %t1, i8 -7, i8 %x
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = icmp eq i32 %x, 100000
  %t2 = select i1 %t1, i32 100000, i32 %x
  ret i32 %t2
}

; expect: kept. The arm is another value.
define i8 @near_miss(i8 %x) {
  %t1 = icmp eq i8 %x, 42
  %t2 = select i1 %t1, i8 43, i8 %x
  ret i8 %t2
}
