; Switch cases bind constants in any order.

; rule: switch
; expect: rewritten
define i1 @other_order(i8 %v) {
  switch i8 %v, label %n [
  i8 4, label %n
  i8 7, label %y
  ]
y:
  ret i1 true
n:
  ret i1 false
}

define i1 @other_order.after(i8 %v) {
  %fs1 = icmp eq i8 %v, 7
  ret i1 %fs1
}
