; A target with several returns meets in the exit block.

; rule: guarded-division
; expect: rewritten
define i8 @used_afterwards(i1 %c, i8 noundef %v, i8 noundef %w) {
top:
  br i1 %c, label %arm, label %join
arm:
  %a = udiv i8 %v, %w
  br label %join
join:
  %p = phi i8 [ %a, %arm ], [ 0, %top ]
  %m = mul i8 %p, %w
  %q = add i8 %m, 1
  ret i8 %q
}
