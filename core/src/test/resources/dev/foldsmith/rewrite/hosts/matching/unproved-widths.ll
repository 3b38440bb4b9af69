; Apply proves the one rewrite at a width without evidence.

; rule: narrow-proof
; expect: rewritten
define i16 @holds(i16 %v) {
  %p = lshr i16 %v, 15
  %q = lshr i16 %p, 1
  ret i16 %q
}

define i16 @holds.after(i16 %v) {
  ret i16 0
}

; rule: narrow-proof
; expect: kept
define i16 @fails(i16 %v) {
  %p = lshr i16 %v, 7
  %q = lshr i16 %p, 1
  ret i16 %q
}

; rule: add-add
; expect: rewritten
define i1 @one_bit(i1 %v) {
  %p = add i1 %v, true
  %q = add i1 %p, true
  ret i1 %q
}

define i1 @one_bit.after(i1 %v) {
  %q = add i1 %v, false
  ret i1 %q
}
