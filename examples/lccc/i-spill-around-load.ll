; LCCC's pattern I: a product waits in a slot while the other addend is loaded.
define double @src(double %product, ptr %cell) {
  %slot = alloca double, align 8
  store double %product, ptr %slot, align 8
  %old = load double, ptr %cell, align 8
  %reloaded = load double, ptr %slot, align 8
  %sum = fadd double %old, %reloaded
  ret double %sum
}

define double @tgt(double %product, ptr %cell) {
  %old = load double, ptr %cell, align 8
  %sum = fadd double %old, %product
  ret double %sum
}
