; x == 0 && y == 0 => (x | y) == 0

define i1 @src(i8 %x, i8 %y) {
  %t1 = icmp eq i8 %x, 0
  %t2 = icmp eq i8 %y, 0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

define i1 @tgt(i8 %x, i8 %y) {
  %t1 = or i8 %x, %y
  %t2 = icmp eq i8 %t1, 0
  ret i1 %t2
}

; expect: rewritten
define i1 @other_type(i64 %x, i64 %y) {
  %t1 = icmp eq i64 %x, 0
  %t2 = icmp eq i64 %y, 0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @other_type_2(i3 %x, i3 %y) {
  %t1 = icmp eq i3 %x, 0
  %t2 = icmp eq i3 %y, 0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(i8 %x, i8 %y) {
  %t1 = icmp eq i8 %y, 0
  %t2 = icmp eq i8 %x, 0
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. One may be 0 and the other 4.
define i1 @near_miss(i8 %x, i8 %y) {
  %t1 = icmp eq i8 %x, 4
  %t2 = icmp eq i8 %y, 4
  %t3 = and i1 %t1, %t2
  ret i1 %t3
}

; expect: kept. The select hides a poison y.
define i1 @near_miss_2(i8 %x, i8 %y) {
  %t1 = icmp eq i8 %x, 0
  %t2 = icmp eq i8 %y, 0
  %t3 = select i1 %t1, i1 %t2, i1 false
  ret i1 %t3
}
