; expect: generalized. Bytes that only move are fitted at the instance's widths.

define void @src(ptr %p) {
  store i16 4660, ptr %p
  %q = getelementptr i8, ptr %p, i64 2
  store i16 22136, ptr %q
  ret void
}

define void @tgt(ptr %p) {
  store i32 1450709556, ptr %p, align 2
  ret void
}

; expect: rewritten
define void @other_constants(ptr %p) {
  store i16 -7, ptr %p
  %q = getelementptr i8, ptr %p, i64 2
  store i16 300, ptr %q
  ret void
}
