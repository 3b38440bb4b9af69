; expect: valid. A step that does not wrap moves the pointer up.

target datalayout = "p:8:8"

define i1 @src(ptr noundef %p, i8 %k) {
  %q = getelementptr nuw i8, ptr %p, i8 %k
  %r = icmp uge ptr %q, %p
  ret i1 %r
}

define i1 @tgt(ptr noundef %p, i8 %k) {
  ret i1 true
}
