; expect: generalized. Constants follow the widths of a cast.

define i32 @src(i16 %x) {
  %w = zext i16 %x to i32
  %n = call i32 @llvm.ctlz(i32 %w, i1 false)
  %r = add i32 %n, -16
  ret i32 %r
}

define i32 @tgt(i16 %x) {
  %n = call i16 @llvm.ctlz(i16 %x, i1 false)
  %r = zext i16 %n to i32
  ret i32 %r
}

; expect: rewritten
define i32 @narrower(i8 %x) {
  %w = zext i8 %x to i32
  %n = call i32 @llvm.ctlz(i32 %w, i1 false)
  %r = add i32 %n, -24
  ret i32 %r
}
