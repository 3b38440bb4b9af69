; LCCC's pattern B: a double is moved to an integer register and then stored.
define void @src(double %value, ptr %slot) {
  %bits = bitcast double %value to i64
  store i64 %bits, ptr %slot, align 8
  ret void
}

define void @tgt(double %value, ptr %slot) {
  store double %value, ptr %slot, align 8
  ret void
}
