; expect: found. A target that reads an input twice is safe for undef.
; method: synthesis
; target-has: freeze i32 %x

define i32 @src(i32 %x) {
  %t = call i32 @llvm.cttz.i32(i32 %x, i1 true)
  %r = shl i32 1, %t
  ret i32 %r
}
