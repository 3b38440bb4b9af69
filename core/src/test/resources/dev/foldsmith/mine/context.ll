; Two graphs of one shape, one with a shared value, and one under a dominating condition.
define i32 @narrow(i32 %x) {
  %low = and i32 %x, 7
  %r = mul i32 %low, 3
  ret i32 %r
}

define i64 @wide(i64 %x, ptr %p) {
  %low = and i64 %x, 255
  store i64 %low, ptr %p
  %r = mul i64 %low, 5
  ret i64 %r
}

define i32 @guarded(i32 %x, i32 %y, i8 %byte) {
  %z = zext i8 %byte to i32
  %less = icmp ult i32 %x, %y
  br i1 %less, label %then, label %else

then:
  %gap = sub i32 %y, %x
  %r = udiv i32 %x, %gap
  ret i32 %r

else:
  ret i32 %z
}
