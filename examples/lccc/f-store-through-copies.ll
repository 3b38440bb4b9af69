; LCCC's pattern F: the value and the address are both copied before a store.
define void @src(double %value, ptr %cell) {
  %bits = bitcast double %value to i64
  %copy = bitcast i64 %bits to i64
  %address = getelementptr i8, ptr %cell, i64 0
  store i64 %copy, ptr %address, align 8
  ret void
}

define void @tgt(double %value, ptr %cell) {
  store double %value, ptr %cell, align 8
  ret void
}
