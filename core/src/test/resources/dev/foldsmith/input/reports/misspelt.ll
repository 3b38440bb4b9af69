; expect: MALFORMED in:6: expected 'define', found 'defnie'
define i8 @src(i8 %x) {
  %r = mul i8 %x, 4
  ret i8 %r
}
defnie i8 @tgt(i8 %x) {
  %r = shl i8 %x, 2
  ret i8 %r
}
