; expect: invalid. The other pointer may be null too.
; no-rule: null_pointer_is_valid

define i8 @src(ptr %p) null_pointer_is_valid {
  store i8 1, ptr null
  store i8 2, ptr %p
  %r = load i8, ptr null
  ret i8 %r
}

define i8 @tgt(ptr %p) null_pointer_is_valid {
  store i8 1, ptr null
  store i8 2, ptr %p
  ret i8 1
}
