; Apply reuses only an instruction with the same flags.

; rule: reused-sum
; expect: rewritten
define i8 @same_flags(i8 %v, i8 %w, i1 %c) {
  %a = add i8 %v, %w
  %s = select i1 %c, i8 %w, i8 %w
  %t = add i8 %v, %s
  %q = select i1 %c, i8 %a, i8 %t
  ret i8 %q
}

define i8 @same_flags.after(i8 %v, i8 %w, i1 %c) {
  %a = add i8 %v, %w
  ret i8 %a
}

; rule: reused-sum
; expect: rewritten
define i8 @more_flags(i8 %v, i8 %w, i1 %c) {
  %a = add nsw i8 %v, %w
  %s = select i1 %c, i8 %w, i8 %w
  %t = add nsw i8 %v, %s
  %q = select i1 %c, i8 %a, i8 %t
  ret i8 %q
}

define i8 @more_flags.after(i8 %v, i8 %w, i1 %c) {
  %q = add i8 %v, %w
  ret i8 %q
}
