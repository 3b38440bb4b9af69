; expect: invalid. A store to a constant is undefined.
; reason: undefined

@limit = external constant i8

define void @src() {
  ret void
}

define void @tgt() {
  %v = load i8, ptr @limit
  store i8 %v, ptr @limit
  ret void
}
