; A stack slot must have no other user.

; rule: stack-slot
; expect: rewritten
define i8 @one_load(i8 %v) {
  %s = alloca i8
  br label %b
b:
  store i8 %v, ptr %s
  %l = load i8, ptr %s
  ret i8 %l
}

define i8 @one_load.after(i8 %v) {
  br label %b
b:
  ret i8 %v
}

; rule: stack-slot
; expect: kept
define i8 @two_loads(i8 %v) {
  %s = alloca i8
  store i8 %v, ptr %s
  %l = load i8, ptr %s
  %k = load i8, ptr %s
  %q = add i8 %l, %k
  ret i8 %q
}
