; expect: valid. No pointer can come of it.

define i1 @src(ptr %p) {
  %a = ptrtoint ptr %p to i64
  %r = icmp eq i64 %a, 8
  ret i1 %r
}

define i1 @tgt(ptr %p) {
  %a = ptrtoaddr ptr %p to i64
  %r = icmp eq i64 %a, 8
  ret i1 %r
}
