; expect: unsupported. A global is no argument.
; reason: memory(argmem: read)

@cell = global i8 0

define i8 @src() {
  %v = load i8, ptr @cell
  ret i8 %v
}

define i8 @tgt() memory(argmem: read) {
  %v = load i8, ptr @cell
  ret i8 %v
}
