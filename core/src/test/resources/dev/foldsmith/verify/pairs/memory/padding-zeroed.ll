; expect: valid. The padding may hold anything.

define void @src(ptr %p) {
  store { i8, i16 } zeroinitializer, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  store i32 0, ptr %p, align 2
  ret void
}
