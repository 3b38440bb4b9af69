; expect: valid. That holds under both readings.

define half @src(half %x, half %y) {
  %r = call half @llvm.maxnum.f16(half %x, half %y)
  ret half %r
}

define half @tgt(half %x, half %y) {
  %r = call half @llvm.maxnum.f16(half %y, half %x)
  ret half %r
}
