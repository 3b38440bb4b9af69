; Mined in vectorized loops, which keep between one and eight iterations for their scalar end.
define i64 @src(i64 %x) {
  %rest = and i64 %x, 7
  %none = icmp eq i64 %rest, 0
  %kept = select i1 %none, i64 8, i64 %rest
  %vectorized = sub nsw i64 %x, %kept
  ret i64 %vectorized
}

define i64 @tgt(i64 %x) {
  %last = add i64 %x, -1
  %vectorized = and i64 %last, -8
  ret i64 %vectorized
}
