; Apply freezes only what may be undef.

; rule: doubled
; expect: rewritten
define i8 @may_be_undef(i8 %v) {
  %q = mul i8 %v, 2
  ret i8 %q
}

define i8 @may_be_undef.after(i8 %v) {
  %fs1 = freeze i8 %v
  %q = add i8 %fs1, %fs1
  ret i8 %q
}

; rule: doubled
; expect: rewritten
define i8 @noundef(i8 noundef %v) {
  %q = mul i8 %v, 2
  ret i8 %q
}

define i8 @noundef.after(i8 noundef %v) {
  %q = add i8 %v, %v
  ret i8 %q
}
