; A condition that may be poison is not established.

; rule: poison-condition
; expect: kept
define i1 @may_wrap(i8 %v) {
  %q = icmp eq i8 %v, -1
  ret i1 %q
}

; rule: poison-condition
; expect: rewritten
define i1 @cannot_wrap(i8 range(i8 0, 99) %v) {
  %q = icmp eq i8 %v, -1
  ret i1 %q
}

define i1 @cannot_wrap.after(i8 range(i8 0, 99) %v) {
  ret i1 false
}
