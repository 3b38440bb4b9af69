; Mined in a test for whole blocks. InstCombine has this fold for x + C, and not for C - x.
define i1 @src(i64 %x) {
  %difference = sub i64 54, %x
  %low = and i64 %difference, 63
  %whole = icmp eq i64 %low, 0
  ret i1 %whole
}

define i1 @tgt(i64 %x) {
  %low = and i64 %x, 63
  %whole = icmp eq i64 %low, 54
  ret i1 %whole
}
