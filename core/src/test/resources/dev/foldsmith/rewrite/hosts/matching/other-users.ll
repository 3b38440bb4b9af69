; Other users keep their values and the function never grows.

; rule: add-add
; expect: rewritten
define i8 @shared_sum(i8 %v) {
  %p = add i8 %v, 3
  call void @use(i8 %p)
  %q = add i8 %p, 4
  ret i8 %q
}

define i8 @shared_sum.after(i8 %v) {
  %p = add i8 %v, 3
  call void @use(i8 %p)
  %q = add i8 %v, 7
  ret i8 %q
}

; rule: de-morgan
; expect: kept
define i8 @would_grow(i8 %v, i8 %w) {
  %a = xor i8 %v, -1
  %b = xor i8 %w, -1
  call void @use(i8 %a)
  call void @use(i8 %b)
  %q = and i8 %a, %b
  ret i8 %q
}

; rule: de-morgan
; expect: rewritten
define i8 @user_feeds_assume(i8 %v, i8 %w) {
  %a = xor i8 %v, -1
  %b = xor i8 %w, -1
  call void @use(i8 %a)
  %c = icmp ne i8 %b, 3
  call void @llvm.assume(i1 %c)
  %q = and i8 %a, %b
  ret i8 %q
}

declare void @use(i8)
