; The same fold as in alpha, at another width.
define i64 @hour(i64 %hours) {
  %rest = srem i64 %hours, 24
  call void @use(i64 %rest)
  %negative = icmp slt i64 %rest, 0
  %lift = select i1 %negative, i64 24, i64 0
  %positive = add nsw i64 %lift, %rest
  ret i64 %positive
}

declare void @use(i64)
