; expect: found. A factor and an offset are solved together.
; method: synthesis
; target-has: mul i16 %x, 851; 9476

define i16 @src(i16 %x) {
  %a = add i16 %x, 11
  %b = mul i16 %a, 37
  %c = add i16 %b, 5
  %r = mul i16 %c, 23
  ret i16 %r
}
