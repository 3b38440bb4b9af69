; gep(p, i) == gep(p, j) => i == j

define i1 @src(ptr %p, i64 %i, i64 %j) {
  %t1 = getelementptr i8, ptr %p, i64 %i
  %t2 = getelementptr i8, ptr %p, i64 %j
  %t3 = icmp eq ptr %t1, %t2
  ret i1 %t3
}

define i1 @tgt(ptr %p, i64 %i, i64 %j) {
  %t1 = icmp eq i64 %i, %j
  ret i1 %t1
}

; expect: rewritten
define i1 @other_form(ptr %p, i64 %i) {
  %t1 = getelementptr i8, ptr %p, i64 %i
  %t2 = getelementptr i8, ptr %p, i64 24
  %t3 = icmp eq ptr %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @commuted(ptr %p, i64 %i, i64 %j) {
  %t1 = getelementptr i8, ptr %p, i64 %j
  %t2 = getelementptr i8, ptr %p, i64 %i
  %t3 = icmp eq ptr %t1, %t2
  ret i1 %t3
}

; expect: rewritten
define i1 @more_flags(ptr %p, i64 %i, i64 %j) {
  %t1 = getelementptr i8, ptr %p, i64 %i
  %t2 = getelementptr inbounds i8, ptr %p, i64 %j
  %t3 = icmp eq ptr %t1, %t2
  ret i1 %t3
}

; expect: kept. Two bases.
define i1 @near_miss(ptr %p, ptr %q, i64 %i, i64 %j) {
  %t1 = getelementptr i8, ptr %p, i64 %i
  %t2 = getelementptr i8, ptr %q, i64 %j
  %t3 = icmp eq ptr %t1, %t2
  ret i1 %t3
}
