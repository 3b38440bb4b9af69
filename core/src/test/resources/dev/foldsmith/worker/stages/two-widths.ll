; expect: generalized. Each side of a cast gets a width variable.

define i1 @src(i8 %x) {
  %w = zext i8 %x to i32
  %a = add i32 %w, 5
  %r = icmp eq i32 %a, 12
  ret i1 %r
}

define i1 @tgt(i8 %x) {
  %r = icmp eq i8 %x, 7
  ret i1 %r
}

; expect: rewritten
define i1 @wider(i16 %x) {
  %w = zext i16 %x to i64
  %a = add i64 %w, 100
  %r = icmp eq i64 %a, 900
  ret i1 %r
}
