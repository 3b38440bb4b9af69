; expect: invalid. No defined lane may become poison.

define <2 x i8> @src(<2 x i8> %v) {
  ret <2 x i8> %v
}

define <2 x i8> @tgt(<2 x i8> %v) {
  %r = add <2 x i8> %v, <i8 0, i8 poison>
  ret <2 x i8> %r
}
