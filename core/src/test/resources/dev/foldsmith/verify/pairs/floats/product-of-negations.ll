; expect: valid. The signs cancel in each lane.

define <2 x double> @src(<2 x double> %x, <2 x double> %y) {
  %m = fneg <2 x double> %x
  %n = fneg <2 x double> %y
  %r = fmul <2 x double> %m, %n
  ret <2 x double> %r
}

define <2 x double> @tgt(<2 x double> %x, <2 x double> %y) {
  %r = fmul <2 x double> %x, %y
  ret <2 x double> %r
}
