; LCCC's pattern G: an address is copied before it is read. In IR, a copy is a step of no bytes.
define i64 @src(ptr %cell) {
  %address = getelementptr i8, ptr %cell, i64 0
  %value = load i64, ptr %address, align 8
  ret i64 %value
}

define i64 @tgt(ptr %cell) {
  %value = load i64, ptr %cell, align 8
  ret i64 %value
}
