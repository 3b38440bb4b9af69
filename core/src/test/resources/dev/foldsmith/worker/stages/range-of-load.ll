; expect: generalized. A load's range becomes a fact.

define i1 @src(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 4}
  %r = icmp ult i8 %v, 6
  ret i1 %r
}

define i1 @tgt(ptr %p) {
  ret i1 true
}

; expect: rewritten
define i1 @masked(i16 %x) {
  %v = and i16 %x, 255
  %r = icmp ult i16 %v, 300
  ret i1 %r
}
