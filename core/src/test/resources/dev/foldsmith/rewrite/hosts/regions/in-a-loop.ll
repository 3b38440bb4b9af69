; A region inside a loop is replaced.

; rule: diamond
; expect: rewritten
define i8 @loop(i1 %c) {
entry:
  br label %top
top:
  %v = phi i8 [ 0, %entry ], [ %p, %join ]
  br i1 %c, label %arm, label %join
arm:
  %a = add i8 %v, 3
  br label %join
join:
  %p = phi i8 [ %v, %top ], [ %a, %arm ]
  %d = icmp eq i8 %p, 9
  br i1 %d, label %out, label %top
out:
  ret i8 %p
}
