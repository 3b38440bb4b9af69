; A free bound is the tightest known.

; rule: free-bound
; expect: rewritten
define i1 @above_bound(i8 %v) {
  %p = srem i8 %v, 10
  %q = icmp slt i8 %p, 10
  ret i1 %q
}

define i1 @above_bound.after(i8 %v) {
  ret i1 true
}

; rule: free-bound
; expect: kept
define i1 @at_bound(i8 %v) {
  %p = srem i8 %v, 10
  %q = icmp slt i8 %p, 9
  ret i1 %q
}
