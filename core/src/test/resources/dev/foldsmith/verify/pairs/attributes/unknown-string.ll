; expect: unsupported. What is not listed is not ignored.
; reason: some-mode

define i8 @src(i8 %x) {
  ret i8 %x
}

define i8 @tgt(i8 %x) "some-mode"="on" {
  ret i8 %x
}
