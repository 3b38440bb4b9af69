; Section 2.2 of the LPG paper: AND distributes over XOR, so the two XORs merge.
define i8 @src(i8 %x) {
  %flipped = xor i8 %x, 173
  %masked = and i8 %flipped, 94
  %result = xor i8 %masked, 57
  ret i8 %result
}

define i8 @tgt(i8 %x) {
  %masked = and i8 %x, 94
  %result = xor i8 %masked, 53
  ret i8 %result
}
