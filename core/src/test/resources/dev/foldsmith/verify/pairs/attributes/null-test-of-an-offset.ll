; expect: unsupported. It tells the whole address.
; reason: captures

define i1 @src(ptr %a, i64 %n) {
  %p = getelementptr i8, ptr %a, i64 %n
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define i1 @tgt(ptr captures(address_is_null) %a, i64 %n) {
  %p = getelementptr i8, ptr %a, i64 %n
  %r = icmp eq ptr %p, null
  ret i1 %r
}
