; LCCC's memory fold: a factor comes from a stack slot. IR has no memory operands, so the nearest fold forwards the slot.
define double @src(double %left, double %right) {
  %slot = alloca double, align 8
  store double %right, ptr %slot, align 8
  %loaded = load double, ptr %slot, align 8
  %product = fmul double %left, %loaded
  ret double %product
}

define double @tgt(double %left, double %right) {
  %product = fmul double %left, %right
  ret double %product
}
