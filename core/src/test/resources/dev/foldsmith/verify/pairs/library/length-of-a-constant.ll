; expect: valid. The first zero ends it.

@s = constant [13 x i8] c"0123456789\00x\00"
declare i64 @strlen(ptr)

define i64 @src() {
  %r = call i64 @strlen(ptr @s)
  ret i64 %r
}

define i64 @tgt() {
  ret i64 10
}
