; expect: unsupported. The new pointer is based on the parameter.

define void @src(ptr %p) {
  %a = ptrtoint ptr %p to i64
  %q = inttoptr i64 %a to ptr
  store i8 0, ptr %q
  ret void
}

define void @tgt(ptr readonly %p) {
  %a = ptrtoint ptr %p to i64
  %q = inttoptr i64 %a to ptr
  store i8 0, ptr %q
  ret void
}
