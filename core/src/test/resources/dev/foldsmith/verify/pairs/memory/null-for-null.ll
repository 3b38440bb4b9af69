; expect: valid. A plain null has nothing to lose.

define ptr @src(ptr noundef %a) {
  %z = icmp eq ptr %a, null
  %r = select i1 %z, ptr null, ptr %a
  ret ptr %r
}

define ptr @tgt(ptr noundef %a) {
  ret ptr %a
}
