; Accesses match in order with none between.

; rule: forward-store
; expect: rewritten
define i8 @arithmetic_between(ptr %m, ptr %n, i8 noundef %v) {
  store i8 %v, ptr %m
  %a = add i8 %v, 1
  %l = load i8, ptr %m
  %q = mul i8 %l, %a
  ret i8 %q
}

define i8 @arithmetic_between.after(ptr %m, ptr %n, i8 noundef %v) {
  %a = add i8 %v, 1
  store i8 %v, ptr %m, align 1
  %q = mul i8 %v, %a
  ret i8 %q
}

; rule: forward-store
; expect: kept
define i8 @store_between(ptr %m, ptr %n, i8 noundef %v) {
  store i8 %v, ptr %m
  store i8 0, ptr %n
  %l = load i8, ptr %m
  ret i8 %l
}

; rule: forward-store
; expect: kept
define i8 @load_first(ptr %m, ptr %n, i8 noundef %v) {
  %l = load i8, ptr %m
  store i8 %v, ptr %m
  ret i8 %l
}
