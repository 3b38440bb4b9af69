; Apply applies scalar rules to each lane.

; rule: add-add
; expect: rewritten
define <2 x i8> @splats(<2 x i8> %v) {
  %p = add <2 x i8> %v, splat (i8 3)
  %q = add <2 x i8> %p, <i8 4, i8 4>
  ret <2 x i8> %q
}

define <2 x i8> @splats.after(<2 x i8> %v) {
  %q = add <2 x i8> %v, splat (i8 7)
  ret <2 x i8> %q
}

; rule: add-add
; expect: rewritten
define <2 x i8> @different_lanes(<2 x i8> %v) {
  %p = add <2 x i8> %v, splat (i8 3)
  %q = add <2 x i8> %p, <i8 4, i8 5>
  ret <2 x i8> %q
}

define <2 x i8> @different_lanes.after(<2 x i8> %v) {
  %q = add <2 x i8> %v, <i8 7, i8 8>
  ret <2 x i8> %q
}

; rule: add-add
; expect: kept
define <2 x i8> @poison_lane(<2 x i8> %v) {
  %p = add <2 x i8> %v, splat (i8 3)
  %q = add <2 x i8> %p, <i8 4, i8 poison>
  ret <2 x i8> %q
}
