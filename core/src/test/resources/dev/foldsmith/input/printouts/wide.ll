define range(i8 0, 100) i8 @src(i8 range(i8 1, 9) %x, i8 noundef %y, <2 x i8> %v, float nofpclass(nan) %f, ptr nonnull %p, half %h) {
  %rotated = call i8 @llvm.fshl.i8(i8 %x, i8 %y, i8 3)
  %wide = zext nneg i8 %rotated to i32
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %wide, i32 7)
  %carry = extractvalue { i32, i1 } %sum, 1
  %count = call range(i8 0, 5) i8 @llvm.cttz.i8(i8 %y, i1 true)
  %order = call i8 @llvm.scmp.i8.i32(i32 %wide, i32 9)
  %mixed = shufflevector <2 x i8> %v, <2 x i8> <i8 1, i8 poison>, <2 x i32> <i32 poison, i32 2>
  %top = call i8 @llvm.vector.reduce.umax.v2i8(<2 x i8> %mixed)
  %fused = call nsz float @llvm.fma.f32(float %f, float 0.5, float 0x36A0000000000000)
  %least = call float @llvm.minimum.f32(float %fused, float 0xFFF0000000000000)
  %whole = call float @llvm.trunc.f32(float %least)
  %class = call i1 @llvm.is.fpclass.f32(float %whole, i32 96)
  %below = fcmp olt half %h, 0xH3C00
  %at = getelementptr inbounds i32, ptr %p, i8 %count
  %loaded = load i8, ptr %at, align 1, !range !{i8 0, i8 4}, !noundef !{}
  call void @llvm.assume(i1 %below)
  %scaled = call i8 @llvm.smul.fix.sat.i8(i8 %loaded, i8 %top, i32 2)
  %either = or i1 %carry, %class
  %r = select i1 %either, i8 %scaled, i8 %order
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 noundef %y, <2 x i8> %v, float nofpclass(nan) %f, ptr nonnull %p, half %h) {
  %small = icmp ult i8 %y, 200
  br i1 %small, label %2, label %1
1:
  unreachable
2:
  ret i8 %x
}
