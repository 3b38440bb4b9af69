; expect: unknown. An alias is not the library's function.

@abs = alias i32 (i32), ptr @mine

define i32 @mine(i32 %x) {
  ret i32 7
}

define i32 @src(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}

define i32 @tgt(i32 %x) {
  %r = call i32 @llvm.abs.i32(i32 %x, i1 true)
  ret i32 %r
}
