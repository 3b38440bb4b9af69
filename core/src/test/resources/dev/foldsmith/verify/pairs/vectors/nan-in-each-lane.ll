; expect: valid. Each lane of the source may choose the NaN that the target's shuffle repeats.

define <2 x double> @src(<2 x double> noundef %x, <2 x double> noundef %y) {
  %a = shufflevector <2 x double> %x, <2 x double> poison, <2 x i32> <i32 1, i32 1>
  %b = shufflevector <2 x double> %y, <2 x double> poison, <2 x i32> <i32 1, i32 1>
  %r = fmul <2 x double> %a, %b
  ret <2 x double> %r
}

define <2 x double> @tgt(<2 x double> noundef %x, <2 x double> noundef %y) {
  %m = fmul <2 x double> %x, %y
  %r = shufflevector <2 x double> %m, <2 x double> poison, <2 x i32> <i32 1, i32 1>
  ret <2 x double> %r
}
