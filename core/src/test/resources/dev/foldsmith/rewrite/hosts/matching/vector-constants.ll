; Apply binds constants inside vectors.

; rule: vector-constants
; expect: rewritten
define i16 @lanes(i1 %c) {
  %p = select i1 %c, <2 x i16> <i16 5, i16 6>, <2 x i16> zeroinitializer
  %q = extractelement <2 x i16> %p, i32 1
  ret i16 %q
}

define i16 @lanes.after(i1 %c) {
  %q = select i1 %c, i16 6, i16 0
  ret i16 %q
}
