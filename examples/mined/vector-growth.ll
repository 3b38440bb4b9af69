; Mined in the growth of a std::vector. The overflow check cannot matter once the sum is nsw.
define i64 @src(i64 %x) {
  %step = call i64 @llvm.umax.i64(i64 %x, i64 1)
  %sum = add nsw i64 %step, %x
  %wrapped = icmp ult i64 %sum, %x
  %capped = call i64 @llvm.umin.i64(i64 %sum, i64 384307168202282325)
  %capacity = select i1 %wrapped, i64 384307168202282325, i64 %capped
  ret i64 %capacity
}

define i64 @tgt(i64 %x) {
  %twice = shl i64 %x, 1
  %least = call i64 @llvm.umax.i64(i64 %twice, i64 1)
  %capacity = call i64 @llvm.umin.i64(i64 %least, i64 384307168202282325)
  ret i64 %capacity
}
