; expect: unknown. The callee may do anything.
; reason: opaque

declare i32 @memcmp(ptr, ptr, i64)

define i1 @src(ptr %p, ptr %q) {
  %m = call i32 @memcmp(ptr %p, ptr %q, i64 1) nobuiltin
  %r = icmp eq i32 %m, 0
  ret i1 %r
}

define i1 @tgt(ptr %p, ptr %q) {
  %a = load i8, ptr %p
  %b = load i8, ptr %q
  %r = icmp eq i8 %a, %b
  ret i1 %r
}
