; expect: valid. The triple aligns the second field to eight bytes.

target triple = "x86_64-unknown-linux-gnu"

define i64 @src(ptr %p) {
  %s = load { i8, i64 }, ptr %p
  %r = extractvalue { i8, i64 } %s, 1
  ret i64 %r
}

define i64 @tgt(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 8
  %r = load i64, ptr %q
  ret i64 %r
}
