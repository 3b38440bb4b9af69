; expect: invalid. It holds of each member.

define [2 x float] @src([2 x float] %x) {
  ret [2 x float] %x
}

define nofpclass(nan) [2 x float] @tgt([2 x float] %x) {
  ret [2 x float] %x
}
