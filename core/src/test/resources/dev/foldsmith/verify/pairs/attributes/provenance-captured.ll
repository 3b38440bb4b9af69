; expect: unsupported. A ptrtoint captures more than the address.

define i64 @src(ptr %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

define i64 @tgt(ptr captures(address) %p) {
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}
