; expect: valid. The body shows that it keeps each of them.

define i8 @src(ptr %a, ptr %b) {
  %v = load i8, ptr %a
  store i16 0, ptr %b
  ret i8 %v
}

define i8 @tgt(ptr readonly captures(none) %a, ptr writeonly captures(none) initializes((0, 2)) %b) nounwind willreturn nofree nosync memory(argmem: readwrite) {
  %v = load i8, ptr %a
  store i16 0, ptr %b
  ret i8 %v
}
