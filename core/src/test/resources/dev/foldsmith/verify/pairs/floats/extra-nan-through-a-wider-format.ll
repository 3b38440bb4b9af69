; expect: invalid. The machine may have another NaN in each format.

define half @src(half nofpclass(nan) noundef %x) {
  %r = fsub half %x, %x
  ret half %r
}

define half @tgt(half nofpclass(nan) noundef %x) {
  %d = fsub half %x, %x
  %w = fpext half %d to float
  %r = fptrunc float %w to half
  ret half %r
}
