; rule: extractelement(x * y, 0) - (extractelement(x, 1) * extractelement(y, 1)) => extractelement(x * y, 0) - extractelement(x * y, 1)
define half @src(<2 x half> %x, <2 x half> %y) {
  %m = fmul <2 x half> %x, %y
  %a = extractelement <2 x half> %m, i64 0
  %p = extractelement <2 x half> %x, i64 1
  %q = extractelement <2 x half> %y, i64 1
  %b = fmul half %p, %q
  %r = fsub half %a, %b
  ret half %r
}

define half @tgt(<2 x half> %x, <2 x half> %y) {
  %m = fmul <2 x half> %x, %y
  %a = extractelement <2 x half> %m, i64 0
  %b = extractelement <2 x half> %m, i64 1
  %r = fsub half %a, %b
  ret half %r
}
