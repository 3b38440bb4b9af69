; expect: unknown. A definition elsewhere may be larger than the declaration.
; reason: larger than it is declared

@head = external global { i16, [0 x i16] }

define i16 @src(i64 %n) {
  %p = getelementptr inbounds i16, ptr @head, i64 %n
  %v = load i16, ptr %p
  ret i16 %v
}

define i16 @tgt(i64 %n) {
  %v = load i16, ptr @head
  ret i16 %v
}
