; expect: valid. The first bytes are the highest.

target datalayout = "E"
declare i32 @memcmp(ptr, ptr, i64)

define i1 @src(i16 noundef %x, i16 noundef %y) {
  %p = alloca i16
  %q = alloca i16
  store i16 %x, ptr %p
  store i16 %y, ptr %q
  %m = call i32 @memcmp(ptr %p, ptr %q, i64 2)
  %r = icmp slt i32 %m, 0
  ret i1 %r
}

define i1 @tgt(i16 noundef %x, i16 noundef %y) {
  %r = icmp ult i16 %x, %y
  ret i1 %r
}
