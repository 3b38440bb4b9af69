; expect: unknown. The source may call a function of the user.

declare i32 @abs(i32)

define i32 @src(i32 %x) {
  %r = call i32 @abs(i32 %x) nobuiltin
  ret i32 %r
}

define i32 @tgt(i32 %x) {
  %r = call i32 @abs(i32 %x)
  ret i32 %r
}
