; expect: generalized. Bytes that only move are fitted at the instance's widths.

define i1 @src(i32 %x) {
  %s = call i32 @llvm.bswap(i32 %x)
  %r = icmp eq i32 %s, 1536
  ret i1 %r
}

define i1 @tgt(i32 %x) {
  %r = icmp eq i32 %x, 393216
  ret i1 %r
}

; expect: rewritten
define i1 @wider(i64 %x) {
  %s = call i64 @llvm.bswap(i64 %x)
  %r = icmp eq i64 %s, 99
  ret i1 %r
}
