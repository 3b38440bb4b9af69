; Every lane must meet the precondition and the rule's own constants.

; rule: shl-shl
; expect: rewritten
define <2 x i8> @both_hold(<2 x i8> %v) {
  %p = shl <2 x i8> %v, <i8 1, i8 5>
  %q = shl <2 x i8> %p, <i8 4, i8 2>
  ret <2 x i8> %q
}

define <2 x i8> @both_hold.after(<2 x i8> %v) {
  %q = shl <2 x i8> %v, <i8 5, i8 7>
  ret <2 x i8> %q
}

; rule: shl-shl
; expect: kept
define <2 x i8> @one_fails(<2 x i8> %v) {
  %p = shl <2 x i8> %v, <i8 1, i8 5>
  %q = shl <2 x i8> %p, <i8 4, i8 3>
  ret <2 x i8> %q
}

; rule: xor-twice
; expect: rewritten
define <2 x i8> @both_equal(<2 x i8> %v) {
  %p = xor <2 x i8> %v, <i8 1, i8 5>
  %q = xor <2 x i8> %p, <i8 1, i8 5>
  ret <2 x i8> %q
}

define <2 x i8> @both_equal.after(<2 x i8> %v) {
  ret <2 x i8> %v
}

; rule: xor-twice
; expect: kept
define <2 x i8> @one_differs(<2 x i8> %v) {
  %p = xor <2 x i8> %v, <i8 1, i8 5>
  %q = xor <2 x i8> %p, <i8 1, i8 1>
  ret <2 x i8> %q
}

; rule: times-one
; expect: kept
define <2 x i8> @one_is_not_one(<2 x i8> %v) {
  %q = mul <2 x i8> %v, <i8 1, i8 2>
  ret <2 x i8> %q
}
