; rule: ((x -[nsw] y) >>s (W - 1)) & x => (x <s y) ? x : 0

define i16 @src(i16 %x, i16 %y) {
  %d = sub nsw i16 %x, %y
  %s = ashr i16 %d, 15
  %r = and i16 %s, %x
  ret i16 %r
}

define i16 @tgt(i16 %x, i16 %y) {
  %c = icmp slt i16 %x, %y
  %r = select i1 %c, i16 %x, i16 0
  ret i16 %r
}
