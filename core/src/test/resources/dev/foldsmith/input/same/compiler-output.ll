; ModuleID = 'floor.c'
source_filename = "floor.c"
target datalayout = "e-m:e-p270:32:32-i64:64-i128:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.unused = type { x86_fp80 }

; Function Attrs: nounwind
define hidden zeroext i1 @_Z3srct(i16 zeroext %x) unnamed_addr #3 comdat align 16 !dbg !40 {
entry:
    #dbg_value(i16 %x, !41, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !42)
  %7 = tail call i16 @llvm.umax(i16 %x, i16 40) #9, !dbg !43
  tail call void @llvm.dbg.value(metadata i16 %7, metadata !44, metadata !DIExpression()), !dbg !43
  %"above the floor" = icmp ugt i16 %7,
      70, !dbg !45
  ret i1 %"above the floor"
}

define hidden zeroext i1 @_Z3tgtt(i16 zeroext %0) unnamed_addr #4
{
  %2 = icmp ugt i16 %0, 70
  ret i1 %2
}

attributes #4 = { nounwind uwtable "target-cpu"="x86-64" }
