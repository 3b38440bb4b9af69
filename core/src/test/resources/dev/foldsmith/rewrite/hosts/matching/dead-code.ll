; A proof that leans on dead code is not trusted.

; rule: dead-division
; expect: kept
define i1 @no_division(i8 %v) {
  %q = icmp eq i8 %v, 0
  ret i1 %q
}
