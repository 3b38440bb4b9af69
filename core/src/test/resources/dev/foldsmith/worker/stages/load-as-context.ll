; expect: generalized. A load that is mere context is pruned.

define i1 @src(ptr %p) {
  %v = load double, ptr %p
  %n = fneg double %v
  %r = fcmp olt double %n, 3.0
  ret i1 %r
}

define i1 @tgt(ptr %p) {
  %v = load double, ptr %p
  %r = fcmp ogt double %v, -3.0
  ret i1 %r
}

; expect: rewritten
define i1 @no_load(half %v) {
  %n = fneg half %v
  %r = fcmp olt half %n, 0.25
  ret i1 %r
}
