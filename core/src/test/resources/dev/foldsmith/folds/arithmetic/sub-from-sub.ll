; C1 - (C2 - x) => x + (C1 - C2)

define i8 @src(i8 %x) {
  %t1 = sub i8 9, %x
  %t2 = sub i8 50, %t1
  ret i8 %t2
}

define i8 @tgt(i8 %x) {
  %t1 = add i8 %x, 41
  ret i8 %t1
}

; expect: rewritten
define i8 @other_constants(i8 %x) {
  %t1 = sub i8 77, %x
  %t2 = sub i8 -3, %t1
  ret i8 %t2
}

; expect: rewritten
define i32 @other_type(i32 %x) {
  %t1 = sub i32 9, %x
  %t2 = sub i32 70000, %t1
  ret i32 %t2
}

; expect: rewritten
define i8 @more_flags(i8 %x) {
  %t1 = sub i8 9, %x
  %t2 = sub nsw i8 50, %t1
  ret i8 %t2
}

; expect: kept. x is negated once.
define i8 @near_miss(i8 %x) {
  %t1 = sub i8 %x, 9
  %t2 = sub i8 50, %t1
  ret i8 %t2
}
