; expect: unknown. Only the first bytes are followed.
; reason: more bytes

declare i64 @strlen(ptr)

define i1 @src(ptr %p) {
  %n = call i64 @strlen(ptr %p)
  %r = icmp ult i64 %n, 100
  ret i1 %r
}

define i1 @tgt(ptr %p) {
  ret i1 true
}
