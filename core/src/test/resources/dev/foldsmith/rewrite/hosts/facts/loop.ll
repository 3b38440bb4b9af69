; A condition says nothing of the last round of a loop.

; rule: idle-mask
; expect: kept
define i8 @earlier_value(ptr %m) {
entry:
  br label %loop
loop:
  %old = phi i8 [ 0, %entry ], [ %new, %loop ]
  %new = load volatile i8, ptr %m
  %c = icmp ult i8 %new, 16
  br i1 %c, label %end, label %loop
end:
  %q = and i8 %old, 15
  ret i8 %q
}
