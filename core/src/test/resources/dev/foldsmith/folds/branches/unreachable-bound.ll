; where x >u C is unreachable, x & M => x for a mask M that covers C

define i8 @src(i8 %x) {
entry:
  %t1 = icmp ugt i8 %x, 12
  br i1 %t1, label %never, label %rest
never:
  unreachable
rest:
  %t2 = and i8 %x, 15
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  ret i8 %x
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
entry:
  %t1 = icmp ugt i8 %x, 50
  br i1 %t1, label %never, label %rest
never:
  unreachable
rest:
  %t2 = and i8 %x, 63
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
entry:
  %t1 = icmp ugt i32 %x, 1000
  br i1 %t1, label %never, label %rest
never:
  unreachable
rest:
  %t2 = and i32 %x, 1023
  ret i32 %t2
}

; expect: kept. 16 is masked off.
define i8 @near_miss(i8 %x) {
entry:
  %t1 = icmp ugt i8 %x, 16
  br i1 %t1, label %never, label %rest
never:
  unreachable
rest:
  %t2 = and i8 %x, 15
  ret i8 %t2
}
