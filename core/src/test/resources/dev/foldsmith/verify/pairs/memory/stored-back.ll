; expect: unknown. Another thread may be reading.
; reason: races

@cell = global i8 0

define i8 @src() {
  %v = load i8, ptr @cell, !noundef !{}
  ret i8 %v
}

define i8 @tgt() {
  %v = load i8, ptr @cell, !noundef !{}
  store i8 %v, ptr @cell
  ret i8 %v
}
