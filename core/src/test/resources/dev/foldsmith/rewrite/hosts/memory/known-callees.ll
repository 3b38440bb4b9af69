; What a proof knew of a callee or of the processor must be known of the host too.

; rule: library-abs
; expect: rewritten
define i1 @of_the_library(i32 %x) {
  %a = tail call i32 @abs(i32 %x)
  %r = icmp sge i32 %a, 0
  ret i1 %r
}

; rule: library-abs
; expect: kept
define i1 @no_builtin_here(i32 %x) {
  %a = tail call i32 @abs(i32 %x) nobuiltin
  %r = icmp sge i32 %a, 0
  ret i1 %r
}

; rule: library-abs
; expect: kept
define i1 @no_builtin_in_the_function(i32 %x) "no-builtin-abs" {
  %a = tail call i32 @abs(i32 %x)
  %r = icmp sge i32 %a, 0
  ret i1 %r
}

; rule: repeated-call
; expect: rewritten
define i8 @only_reads(i8 %x) {
  %a = call i8 @look(i8 %x) memory(read)
  %b = call i8 @look(i8 %x) memory(read)
  %r = xor i8 %a, %b
  ret i8 %r
}

; rule: repeated-call
; expect: kept
define i8 @may_write(i8 %x) {
  %a = call i8 @look(i8 %x)
  %b = call i8 @look(i8 %x) memory(read)
  %r = xor i8 %a, %b
  ret i8 %r
}

; rule: repeated-call
; expect: kept
define i8 @store_between(i8 %x, ptr %p) {
  %a = call i8 @look(i8 %x) memory(read)
  store i8 0, ptr %p
  %b = call i8 @look(i8 %x) memory(read)
  %r = xor i8 %a, %b
  ret i8 %r
}

; rule: to-pext
; expect: kept
define i32 @may_lack_bmi2(i32 %x) {
  %s = lshr i32 %x, 4
  %r = and i32 %s, 3
  ret i32 %r
}

declare i32 @abs(i32)
declare i8 @look(i8)
