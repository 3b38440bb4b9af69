; expect: unsupported. The callers would see another register.
; reason: zeroext

define signext i8 @src(i8 %x) {
  ret i8 %x
}

define zeroext i8 @tgt(i8 %x) {
  ret i8 %x
}
