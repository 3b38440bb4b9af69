; A call keeps its text and nothing that traps overtakes it.

; rule: call
; expect: rewritten
define i8 @attributes(i8 noundef %v) {
  %a = xor i8 %v, -1
  %b = xor i8 %a, -1
  call void @use(i8 signext %b) nounwind
  %q = sub i8 %b, %v
  ret i8 %q
}

define i8 @attributes.after(i8 noundef %v) {
  call void @use(i8 signext %v) nounwind
  ret i8 0
}

; rule: call
; expect: kept
define i8 @division_between(i8 noundef %v) {
  %a = xor i8 %v, -1
  %b = xor i8 %a, -1
  call void @use(i8 signext %b) nounwind
  %d = udiv i8 1, %v
  %p = sub i8 %b, %v
  %q = add i8 %p, %d
  ret i8 %q
}

declare void @use(i8)
