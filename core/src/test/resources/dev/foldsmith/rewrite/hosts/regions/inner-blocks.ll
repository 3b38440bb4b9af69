; Inner blocks must match exactly.

; rule: diamond
; expect: kept
define i8 @call_in_arm(i1 %c, i8 %v) {
top:
  br i1 %c, label %arm, label %join
arm:
  call void @other()
  %a = add i8 %v, 3
  br label %join
join:
  %p = phi i8 [ %v, %top ], [ %a, %arm ]
  ret i8 %p
}

; rule: diamond
; expect: kept
define i8 @second_phi(i1 %c, i8 %v) {
top:
  br i1 %c, label %arm, label %join
arm:
  %a = add i8 %v, 3
  br label %join
join:
  %p = phi i8 [ %v, %top ], [ %a, %arm ]
  %o = phi i8 [ 1, %top ], [ 2, %arm ]
  %q = add i8 %p, %o
  ret i8 %q
}

; rule: diamond
; expect: kept
define i8 @second_entry(i1 %c, i8 %v, i1 %d) {
entry:
  br i1 %d, label %top, label %arm
top:
  br i1 %c, label %arm, label %join
arm:
  %a = add i8 %v, 3
  br label %join
join:
  %p = phi i8 [ %v, %top ], [ %a, %arm ]
  ret i8 %p
}

declare void @other()
