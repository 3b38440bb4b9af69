; expect: nothing. A swapped comparison is no target.
; method: synthesis

define i1 @src(i32 %x, i32 %y) {
  %r = icmp ugt i32 %x, %y
  ret i1 %r
}
