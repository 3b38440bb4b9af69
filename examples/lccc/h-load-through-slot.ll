; LCCC's pattern H: a loaded integer is spilled, and read back as a double.
define double @src(ptr %cell) {
  %slot = alloca i64, align 8
  %bits = load i64, ptr %cell, align 8
  store i64 %bits, ptr %slot, align 8
  %value = load double, ptr %slot, align 8
  ret double %value
}

define double @tgt(ptr %cell) {
  %value = load double, ptr %cell, align 8
  ret double %value
}
