; the first of two stores to one address is dead

define void @src(ptr %p, i8 %x, i8 %y) {
  store i8 %x, ptr %p, align 1
  store i8 %y, ptr %p, align 1
  ret void
}

define void @tgt(ptr %p, i8 %x, i8 %y) {
  store i8 %y, ptr %p, align 1
  ret void
}

; expect: rewritten
define void @other_type(ptr %p, i32 %x, i32 %y) {
  store i32 %x, ptr %p, align 1
  store i32 %y, ptr %p, align 1
  ret void
}

; expect: rewritten
define void @other_type_2(ptr %p, i16 %x, i16 %y) {
  store i16 %x, ptr %p, align 1
  store i16 %y, ptr %p, align 1
  ret void
}

; expect: kept. The first store is wider.
define void @near_miss(ptr %p, i8 %y, i32 %u) {
  store i32 %u, ptr %p, align 1
  store i8 %y, ptr %p, align 1
  ret void
}

; expect: kept. The call may read it.
define void @near_miss_2(ptr %p, i8 %x, i8 %y) {
  store i8 %x, ptr %p, align 1
  call void @other()
  store i8 %y, ptr %p, align 1
  ret void
}

declare void @other()
