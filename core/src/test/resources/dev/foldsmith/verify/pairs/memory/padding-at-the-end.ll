; expect: invalid. The load needs a fourth byte.

define i16 @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 2
  %b = load i8, ptr %q
  %r = load i16, ptr %p
  ret i16 %r
}

define i16 @tgt(ptr %p) {
  %s = load { i16, i8 }, ptr %p
  %r = extractvalue { i16, i8 } %s, 0
  ret i16 %r
}
