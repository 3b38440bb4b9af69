; expect: valid. The low bits are those of a sum.

target datalayout = "p:32:32:32:16"

define i16 @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i16 1
  %r = ptrtoint ptr %q to i16
  ret i16 %r
}

define i16 @tgt(ptr %p) {
  %n = ptrtoint ptr %p to i16
  %r = add i16 %n, 1
  ret i16 %r
}
