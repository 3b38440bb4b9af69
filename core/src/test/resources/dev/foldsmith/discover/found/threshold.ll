; expect: found. The threshold is one that the source does not name.
; method: synthesis
; target-has: icmp ugt i32 %x, 76999

define i1 @src(i32 %x) {
  %q = udiv i32 %x, 1000
  %r = icmp ugt i32 %q, 76
  ret i1 %r
}
