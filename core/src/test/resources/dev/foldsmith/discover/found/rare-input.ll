; expect: found. An input that no test hits does not mislead.
; method: synthesis
; target-has: icmp; select
; target-lacks: mul

define i32 @src(i32 %x) {
  %m = mul i32 %x, 48271
  %c = icmp eq i32 %m, 123456789
  %r = select i1 %c, i32 0, i32 %x
  ret i32 %r
}
