; expect: invalid. The result may be of another object at that address.

define ptr @src(ptr %p) {
  %n = ptrtoint ptr %p to i64
  %q = inttoptr i64 %n to ptr
  ret ptr %q
}

define ptr @tgt(ptr %p) {
  ret ptr %p
}
