; expect: unknown. The two bytes may be of two objects, with a gap between them.
; reason: inttoptr

define i8 @src(i64 noundef %x) {
  %p = inttoptr i64 %x to ptr
  %q = getelementptr i8, ptr %p, i64 2
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  ret i8 %a
}

define i8 @tgt(i64 noundef %x) {
  %p = inttoptr i64 %x to ptr
  %q = getelementptr i8, ptr %p, i64 2
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %m = getelementptr i8, ptr %p, i64 1
  %c = load i8, ptr %m
  ret i8 %a
}
