; expect: invalid. A loop needs no state to run for ever.
; says: runs for ever

define i32 @src(i32 noundef %n) {
  ret i32 %n
}

define i32 @tgt(i32 noundef %n) {
entry:
  br label %loop
loop:
  br label %loop
}
