; expect: invalid. Calls keep their order.

declare void @first()
declare void @second()

define void @src(i8 %x) {
  call void @first()
  call void @second()
  ret void
}

define void @tgt(i8 %x) {
  call void @second()
  call void @first()
  ret void
}
