; expect: valid. The only byte is the only one that may be read.

@cell = global i8 0

define i8 @src(i64 %n) {
  %p = getelementptr inbounds i8, ptr @cell, i64 %n
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @tgt(i64 %n) {
  %v = load i8, ptr @cell
  ret i8 %v
}
