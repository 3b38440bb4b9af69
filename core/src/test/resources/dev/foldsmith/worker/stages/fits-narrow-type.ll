; expect: generalized. Constants follow the widths of a cast.

define i1 @src(i32 %x) {
  %t = trunc i32 %x to i8
  %s = sext i8 %t to i32
  %r = icmp eq i32 %s, %x
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %a = add i32 %x, 128
  %r = icmp ult i32 %a, 256
  ret i1 %r
}

; expect: rewritten
define i1 @wider(i32 %x) {
  %t = trunc i32 %x to i16
  %s = sext i16 %t to i32
  %r = icmp eq i32 %s, %x
  ret i1 %r
}
