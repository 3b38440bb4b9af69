; expect: valid. They are printed on the call and its declaration.

%pair = type { i8, i32 }
declare fastcc zeroext i8 @take(i8 signext, ptr byval(%pair))
declare void @log(i8, ...)

define i8 @src(ptr %a, i8 %x) {
  %y = add i8 %x, 0
  %r = call fastcc zeroext i8 @take(i8 signext %y, ptr byval(%pair) %a)
  call void (i8, ...) @log(i8 1, i32 2)
  ret i8 %r
}

define i8 @tgt(ptr %a, i8 %x) {
  %r = call fastcc zeroext i8 @take(i8 signext %x, ptr byval(%pair) %a)
  call void (i8, ...) @log(i8 1, i32 2)
  ret i8 %r
}
