; Returns match returns.

; rule: diamond
; expect: rewritten
define i8 @diamond(i1 %c, i8 %v) {
top:
  br i1 %c, label %arm, label %join
arm:
  %a = add i8 %v, 3
  br label %join
join:
  %p = phi i8 [ %v, %top ], [ %a, %arm ]
  ret i8 %p
}

define i8 @diamond.after(i1 %c, i8 %v) {
top:
  %fs1 = select i1 %c, i8 3, i8 0
  %fs2 = add i8 %v, %fs1
  ret i8 %fs2
}
