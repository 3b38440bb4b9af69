; expect: invalid. In a big-endian layout the high byte comes first.

target datalayout = "E"

define i8 @src(ptr %p) {
  %w = load i16, ptr %p
  %r = trunc i16 %w to i8
  ret i8 %r
}

define i8 @tgt(ptr %p) {
  %r = load i8, ptr %p
  ret i8 %r
}
