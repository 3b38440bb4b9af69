; LCCC's pattern E: a value is spilled to a slot that nothing reads.
define double @src(i64 %bits) {
  %slot = alloca i64, align 8
  store i64 %bits, ptr %slot, align 8
  %value = bitcast i64 %bits to double
  ret double %value
}

define double @tgt(i64 %bits) {
  %value = bitcast i64 %bits to double
  ret double %value
}
