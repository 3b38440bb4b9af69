; expect: valid. A constant condition may equal a case.

define i8 @src() {
  switch i8 3, label %a [ i8 3, label %b ]
a:
  ret i8 0
b:
  ret i8 1
}

define i8 @tgt() {
  ret i8 1
}
