; Float classes are known.

; rule: not-nan
; expect: rewritten
define i1 @converted(i8 %v) {
  %p = sitofp i8 %v to float
  %q = fcmp oeq float %p, %p
  ret i1 %q
}

define i1 @converted.after(i8 %v) {
  ret i1 true
}

; rule: not-nan
; expect: rewritten
define i1 @no_nan(float nofpclass(nan) %p) {
  %q = fcmp oeq float %p, %p
  ret i1 %q
}

define i1 @no_nan.after(float nofpclass(nan) %p) {
  ret i1 true
}

; rule: not-nan
; expect: kept
define i1 @no_quiet_nan(float nofpclass(qnan) %p) {
  %q = fcmp oeq float %p, %p
  ret i1 %q
}
