; Known bits come from definitions attributes and metadata.

; rule: idle-mask
; expect: rewritten
define i8 @shifted(i8 %v) {
  %p = lshr i8 %v, 4
  %q = and i8 %p, 15
  ret i8 %q
}

define i8 @shifted.after(i8 %v) {
  %p = lshr i8 %v, 4
  ret i8 %p
}

; rule: idle-mask
; expect: kept
define i8 @shifted_too_little(i8 %v) {
  %p = lshr i8 %v, 3
  %q = and i8 %p, 15
  ret i8 %q
}

; rule: idle-mask
; expect: rewritten
define i8 @range(i8 range(i8 0, 16) %v) {
  %q = and i8 %v, 15
  ret i8 %q
}

define i8 @range.after(i8 range(i8 0, 16) %v) {
  ret i8 %v
}

; rule: idle-mask
; expect: kept
define i8 @wider_range(i8 range(i8 0, 17) %v) {
  %q = and i8 %v, 15
  ret i8 %q
}

; rule: idle-mask
; expect: rewritten
define i8 @metadata(ptr %m) {
  %p = load i8, ptr %m, !range !{i8 0, i8 2}
  %q = and i8 %p, 1
  ret i8 %q
}
