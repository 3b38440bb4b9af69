; expect: valid. The target makes the source's accesses.

define void @src(ptr noalias %a, ptr noalias %b, i8 %x) {
  %y = mul i8 %x, 2
  store i8 %y, ptr %a
  store i8 5, ptr %b
  ret void
}

define void @tgt(ptr noalias %a, ptr noalias %b, i8 %x) {
  %y = shl i8 %x, 1
  store i8 %y, ptr %a
  store i8 5, ptr %b
  ret void
}
