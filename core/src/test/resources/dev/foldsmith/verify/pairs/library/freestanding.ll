; expect: unknown. The callee may do anything.
; reason: opaque

declare i32 @abs(i32)

define i32 @src() "no-builtins" {
  %r = call i32 @abs(i32 -1)
  ret i32 %r
}

define i32 @tgt() "no-builtins" {
  ret i32 1
}
