; expect: pays. The condition admits only cheap divisors.
; constant: 16

define i32 @src(i32 %x, i32 %y, i32 %C) {
  %n = call i32 @llvm.ctpop(i32 %C)
  %c = icmp eq i32 %n, 1
  call void @llvm.assume(i1 %c)
  %a = and i32 %x, %C
  %r = xor i32 %a, %y
  ret i32 %r
}

define i32 @tgt(i32 %x, i32 %y, i32 %C) {
  %r = urem i32 %x, %C
  ret i32 %r
}
