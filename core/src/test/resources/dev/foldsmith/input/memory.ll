target datalayout = "E-p:32:32-i64:64"
%row = type { i8, [2 x i16] }
@table = private constant %row { i8 1, [2 x i16] [i16 2, i16 3] }, align 2
@word = constant [3 x i8] c"ab\00"

define i16 @src(i32 %i, ptr captures(none) %p) #0 {
top:
  %slot = alloca i32, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr %slot, ptr @word, i32 3, i1 false)
  switch i32 %i, label %far [ i32 0, label %near
                              i32 1, label %near ]
near:
  %at = getelementptr inbounds %row, ptr @table, i32 0, i32 1, i32 %i
  %v = load i16, ptr %at, align 2, !range !0
  br label %far
far:
  %r = phi i16 [ 0, %top ], [ %v, %near ]
  store <2 x i16> splat (i16 7), ptr %p
  ret i16 %r
}

define i16 @tgt(i32 %i, ptr captures(none) %p) {
  %r = call i16 @lookup(i32 %i, ptr %p) #0
  ret i16 %r
}

declare noundef i16 @lookup(i32 noundef, ptr nonnull) memory(argmem: write)
attributes #0 = { nounwind willreturn }
!0 = !{i16 2, i16 4}
