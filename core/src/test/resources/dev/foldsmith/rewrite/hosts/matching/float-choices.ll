; No other user may see a float choice that shows in the result.

; rule: negated-product
; expect: kept
define half @stored_product(half %v, ptr %m) {
  %p = fmul half %v, 1.0
  store half %p, ptr %m
  %q = fneg half %p
  ret half %q
}

; rule: negated-product
; expect: rewritten
define half @stored_input(half %v, ptr %m) {
  %p = fmul half %v, 1.0
  store half %v, ptr %m
  %q = fneg half %p
  ret half %q
}

; rule: compared-product
; expect: rewritten
define i1 @compared(half %v, ptr %m) {
  %p = fmul half %v, 1.0
  store half %p, ptr %m
  %q = fcmp olt half %p, 0.0
  ret i1 %q
}

; rule: compared-product
; expect: kept
define i1 @approximate(half %v, ptr %m) {
  %p = fmul afn half %v, 1.0
  store half %p, ptr %m
  %q = fcmp olt half %p, 0.0
  ret i1 %q
}
