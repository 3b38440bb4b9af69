; expect: unsupported. Its address may be any number.
; reason: absolute_symbol

@mark = external global i8, !absolute_symbol !{i64 0, i64 16}

define i1 @src() {
  %r = icmp eq ptr @mark, null
  ret i1 %r
}

define i1 @tgt() {
  ret i1 false
}
