; gep(gep(p, C1), C2) => gep(p, C1 + C2)

define ptr @src(ptr %p) {
  %t1 = getelementptr i8, ptr %p, i64 12
  %t2 = getelementptr i8, ptr %t1, i64 20
  ret ptr %t2
}

define ptr @tgt(ptr %p) {
  %t1 = getelementptr i8, ptr %p, i64 32
  ret ptr %t1
}

; expect: rewritten
define ptr @other_constants(ptr %p) {
  %t1 = getelementptr i8, ptr %p, i64 100
  %t2 = getelementptr i8, ptr %t1, i64 -7
  ret ptr %t2
}

; expect: rewritten
define ptr @other_constants_2(ptr %p) {
  %t1 = getelementptr i8, ptr %p, i64 3
  %t2 = getelementptr i8, ptr %t1, i64 4096
  ret ptr %t2
}

; expect: rewritten
define ptr @more_flags(ptr %p) {
  %t1 = getelementptr i8, ptr %p, i64 12
  %t2 = getelementptr inbounds i8, ptr %t1, i64 20
  ret ptr %t2
}

; expect: kept. One offset is no constant.
define ptr @near_miss(ptr %p, i64 %i) {
  %t1 = getelementptr i8, ptr %p, i64 %i
  %t2 = getelementptr i8, ptr %t1, i64 20
  ret ptr %t2
}
