; The rest of the exit block is kept.

; rule: diamond
; expect: rewritten
define i8 @call_afterwards(i1 %c, i8 %v) {
top:
  br i1 %c, label %arm, label %join
arm:
  %a = add i8 %v, 3
  br label %join
join:
  %p = phi i8 [ %v, %top ], [ %a, %arm ]
  call void @use(i8 %p)
  ret i8 0
}

define i8 @call_afterwards.after(i1 %c, i8 %v) {
top:
  %fs1 = select i1 %c, i8 3, i8 0
  %fs2 = add i8 %v, %fs1
  br label %join
join:
  call void @use(i8 %fs2)
  ret i8 0
}

declare void @use(i8)
