; A branch informs only what its edge dominates.

; rule: small-remainder
; expect: rewritten
define i8 @one_arm(i8 %v, i8 %w) {
  %c = icmp uge i8 %v, %w
  br i1 %c, label %no, label %yes
yes:
  %p = urem i8 %v, %w
  br label %end
no:
  %o = urem i8 %v, %w
  br label %end
end:
  %s = phi i8 [ %p, %yes ], [ %o, %no ]
  %t = urem i8 %v, %w
  %q = add i8 %s, %t
  ret i8 %q
}

define i8 @one_arm.after(i8 %v, i8 %w) {
  %c = icmp uge i8 %v, %w
  br i1 %c, label %no, label %yes
yes:
  br label %end
no:
  %o = urem i8 %v, %w
  br label %end
end:
  %s = phi i8 [ %v, %yes ], [ %o, %no ]
  %t = urem i8 %v, %w
  %q = add i8 %s, %t
  ret i8 %q
}

; rule: small-remainder
; expect: kept
define i8 @both_edges(i8 %v, i8 %w) {
  %c = icmp ult i8 %v, %w
  br i1 %c, label %both, label %both
both:
  %p = urem i8 %v, %w
  ret i8 %p
}
