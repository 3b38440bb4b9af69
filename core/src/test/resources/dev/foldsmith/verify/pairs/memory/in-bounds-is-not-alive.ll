; expect: unknown. A freed object still has bounds.
; reason: freed before

define noundef ptr @src(ptr noundef %a) {
  %end = getelementptr inbounds i8, ptr %a, i64 1
  ret ptr %end
}

define noundef ptr @tgt(ptr noundef %a) {
  %v = load i8, ptr %a
  %end = getelementptr inbounds i8, ptr %a, i64 1
  ret ptr %end
}
