; (x + C1) & C2 => x & C2, where all of C1 lies above C2

define i8 @src(i8 %x) {
  %t1 = add i8 %x, 48
  %t2 = and i8 %t1, 11
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = and i8 %x, 11
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = add i8 %x, 64
  %t2 = and i8 %t1, 37
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = add i32 %x, 4096
  %t2 = and i32 %t1, 255
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = add nsw i8 %x, 48
  %t2 = and i8 %t1, 11
  ret i8 %t2
}

; expect: kept. The sum reaches into the mask.
define i8 @near_miss(i8 %x) {
  %t1 = add i8 %x, 52
  %t2 = and i8 %t1, 11
  ret i8 %t2
}
