; Return attributes need the host's return.

; rule: ranged-result
; expect: rewritten
define range(i8 0, 2) i8 @returned(i8 %v) {
  %q = and i8 %v, 3
  ret i8 %q
}

define range(i8 0, 2) i8 @returned.after(i8 %v) {
  %q = and i8 %v, 1
  ret i8 %q
}

; rule: ranged-result
; expect: kept
define i8 @no_attribute(i8 %v) {
  %q = and i8 %v, 3
  ret i8 %q
}

; rule: ranged-result
; expect: kept
define range(i8 0, 2) i8 @another_user(i8 %v) {
  %q = and i8 %v, 3
  call void @use(i8 %q)
  ret i8 %q
}

declare void @use(i8)
