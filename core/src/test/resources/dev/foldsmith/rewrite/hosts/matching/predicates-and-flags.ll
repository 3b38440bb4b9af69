; Apply swaps predicates and needs the rule's flags.

; rule: compare-sum
; expect: rewritten
define i1 @swapped(i8 %v, i8 %w) {
  %p = add nuw nsw i8 %v, %w
  %q = icmp sgt i8 %v, %p
  ret i1 %q
}

define i1 @swapped.after(i8 %v, i8 %w) {
  %q = icmp slt i8 %w, 0
  ret i1 %q
}

; rule: compare-sum
; expect: kept
define i1 @opposite(i8 %v, i8 %w) {
  %p = add nsw i8 %v, %w
  %q = icmp slt i8 %v, %p
  ret i1 %q
}

; rule: compare-sum
; expect: kept
define i1 @other_flag(i8 %v, i8 %w) {
  %p = add nuw i8 %v, %w
  %q = icmp slt i8 %p, %v
  ret i1 %q
}
