; expect: unknown. For LangRef there is none.
; reason: above its index

target datalayout = "p:32:32:32:16"

define i32 @src(ptr %p) {
  %q = getelementptr i8, ptr %p, i16 1
  %r = ptrtoint ptr %q to i32
  ret i32 %r
}

define i32 @tgt(ptr %p) {
  %n = ptrtoint ptr %p to i32
  %r = add i32 %n, 1
  ret i32 %r
}
