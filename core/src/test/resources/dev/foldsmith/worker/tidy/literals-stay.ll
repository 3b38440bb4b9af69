; rule: P <= 32 |= ((bitcast(x to iW) & 2139095040) != 2139095040) & (x ord 0.0) => (bitcast(x to iW) & 2139095040) != 2139095040
; note: the search left the constants literal

define i1 @src(float %x) {
  %b = bitcast float %x to i32
  %a = and i32 %b, 2139095040
  %r = icmp ne i32 %a, 2139095040
  %z = fcmp ord float %x, 0.0
  %q = and i1 %r, %z
  ret i1 %q
}

define i1 @tgt(float %x) {
  %b = bitcast float %x to i32
  %a = and i32 %b, 2139095040
  %r = icmp ne i32 %a, 2139095040
  ret i1 %r
}
