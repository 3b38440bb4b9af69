; ptrtoint(gep(p, i)) - ptrtoint(p) => i

define i64 @src(ptr %p, i64 %i) {
  %t1 = getelementptr i8, ptr %p, i64 %i
  %t2 = ptrtoint ptr %t1 to i64
  %t3 = ptrtoint ptr %p to i64
  %t4 = sub i64 %t2, %t3
  ret i64 %t4
}

define i64 @tgt(ptr %p, i64 %i) {
  ret i64 %i
}

; expect: rewritten
define i64 @other_form(ptr %p) {
  %t1 = getelementptr i8, ptr %p, i64 40
  %t2 = ptrtoint ptr %t1 to i64
  %t3 = ptrtoint ptr %p to i64
  %t4 = sub i64 %t2, %t3
  ret i64 %t4
}

; expect: rewritten
define i64 @more_flags(ptr %p, i64 %i) {
  %t1 = getelementptr i8, ptr %p, i64 %i
  %t2 = ptrtoint ptr %t1 to i64
  %t3 = ptrtoint ptr %p to i64
  %t4 = sub nsw i64 %t2, %t3
  ret i64 %t4
}

; expect: kept. The index counts four bytes.
define i64 @near_miss(ptr %p, i64 %i) {
  %t1 = getelementptr i32, ptr %p, i64 %i
  %t2 = ptrtoint ptr %t1 to i64
  %t3 = ptrtoint ptr %p to i64
  %t4 = sub i64 %t2, %t3
  ret i64 %t4
}
