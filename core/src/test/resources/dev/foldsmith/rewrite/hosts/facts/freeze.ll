; A freeze ends what is known of a value that may be poison.

; rule: idle-mask
; expect: kept
define i8 @frozen_range(i8 range(i8 0, 16) %v) {
  %p = freeze i8 %v
  %q = and i8 %p, 15
  ret i8 %q
}
