; rule: isFinite(uitofp(C1 to fP)) |= uitofp(x & C1 to fP) une Infinity => true
define i1 @src(i32 %x) {
  %m = and i32 %x, 4096
  %f = uitofp i32 %m to half
  %r = fcmp une half %f, 0xH7C00
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  ret i1 true
}
