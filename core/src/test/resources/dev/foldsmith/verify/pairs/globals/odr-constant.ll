; expect: valid. All definitions have one value.

@limit = linkonce_odr constant i8 3

define i8 @src() {
  %v = load i8, ptr @limit
  ret i8 %v
}

define i8 @tgt() {
  ret i8 3
}
