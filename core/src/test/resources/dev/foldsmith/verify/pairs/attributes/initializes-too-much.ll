; expect: unsupported. The other byte would become undef.
; reason: initializes

define void @src(ptr %a) {
  store i8 0, ptr %a
  ret void
}

define void @tgt(ptr initializes((0, 2)) %a) {
  store i8 0, ptr %a
  ret void
}
