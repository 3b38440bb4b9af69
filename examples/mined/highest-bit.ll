; Mined in zstd, which computes 8 - (31 - ctlz(byte)). The subtraction does not wrap, so its xor is a subtraction too.
define i32 @src(i32 %x) {
  %highest = xor i32 %x, 31
  %unused = sub nuw nsw i32 8, %highest
  ret i32 %unused
}

define i32 @tgt(i32 %x) {
  %unused = add i32 %x, -23
  ret i32 %unused
}
