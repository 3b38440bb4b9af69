; expect: invalid. The initializer is not the value.

@limit = externally_initialized constant i8 3

define i8 @src() {
  %v = load i8, ptr @limit
  ret i8 %v
}

define i8 @tgt() {
  ret i8 3
}
