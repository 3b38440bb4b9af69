; expect: unsupported. The target's own operation may meet an infinity.
; reason: no-infs-fp-math

define i1 @src(half %x) "no-infs-fp-math"="true" {
  ret i1 false
}

define i1 @tgt(half %x) "no-infs-fp-math"="true" {
  %r = fcmp ogt half 1.0, 0xH7C00
  ret i1 %r
}
