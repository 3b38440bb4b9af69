; Apply folds the target's constants and keeps the root's name.

; rule: add-add
; expect: rewritten
define i32 @sums(i32 %v) {
  %p = add i32 %v, 3
  %q = add i32 %p, 4
  ret i32 %q
}

define i32 @sums.after(i32 %v) {
  %q = add i32 %v, 7
  ret i32 %q
}
