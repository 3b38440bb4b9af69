; LCCC's pattern A: a double is loaded as an integer and then moved to a float register.
define double @src(ptr %slot) {
  %bits = load i64, ptr %slot, align 8
  %value = bitcast i64 %bits to double
  ret double %value
}

define double @tgt(ptr %slot) {
  %value = load double, ptr %slot, align 8
  ret double %value
}
