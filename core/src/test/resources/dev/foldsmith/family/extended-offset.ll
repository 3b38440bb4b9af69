; The spellings that InstCombine prefers.

define i32 @src(i8 %x) {
  %w = sext i8 %x to i32
  %a = add i32 %w, 512
  %r = sub i32 600, %a
  ret i32 %r
}

define i32 @tgt(i8 %x) {
  %w = sext i8 %x to i32
  %r = sub i32 88, %w
  ret i32 %r
}

; expect: rewritten
define i32 @or_disjoint(i8 %x) {
  %w = sext i8 %x to i32
  %a = or disjoint i32 %w, 512
  %r = sub i32 600, %a
  ret i32 %r
}

; expect: kept
define i32 @plain_or(i8 %x) {
  %w = sext i8 %x to i32
  %a = or i32 %w, 512
  %r = sub i32 600, %a
  ret i32 %r
}
