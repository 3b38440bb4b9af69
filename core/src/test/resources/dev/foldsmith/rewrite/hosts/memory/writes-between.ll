; A load never moves over a write.

; rule: narrow-load
; expect: rewritten
define i8 @nothing(ptr %m) {
  %l = load i16, ptr %m, align 2
  %q = trunc i16 %l to i8
  ret i8 %q
}

define i8 @nothing.after(ptr %m) {
  %q = load i8, ptr %m, align 2
  ret i8 %q
}

; rule: narrow-load
; expect: kept
define i8 @store(ptr %m, ptr %n) {
  %l = load i16, ptr %m, align 2
  store i8 1, ptr %n
  %q = trunc i16 %l to i8
  ret i8 %q
}

; rule: narrow-load
; expect: kept
define i8 @call(ptr %m, ptr %n) {
  %l = load i16, ptr %m, align 2
  call void @other()
  %q = trunc i16 %l to i8
  ret i8 %q
}

; rule: narrow-load
; expect: kept
define i8 @fence(ptr %m, ptr %n) {
  %l = load i16, ptr %m, align 2
  fence seq_cst
  %q = trunc i16 %l to i8
  ret i8 %q
}

; rule: narrow-load
; expect: kept
define i8 @block_end(ptr %m, ptr %n) {
  %l = load i16, ptr %m, align 2
  br label %next
next:
  %q = trunc i16 %l to i8
  ret i8 %q
}

declare void @other()
