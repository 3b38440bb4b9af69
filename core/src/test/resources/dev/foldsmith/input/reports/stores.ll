; expect: define void @src(i8 %x, ptr %p) ~ store i8 %x ~ store i8 1 ~ @tgt ~ store i8 1
store i8 %x, ptr %p
store i8 1, ptr %p
; =>
store i8 1, ptr %p
