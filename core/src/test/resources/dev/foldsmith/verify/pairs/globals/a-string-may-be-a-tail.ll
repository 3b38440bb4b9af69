; expect: unknown. Linkers merge a string with the end of another.
; reason: share an address

@long = private unnamed_addr constant [3 x i8] c"no\00"
@short = private unnamed_addr constant [2 x i8] c"o\00"

define i1 @src() {
  %p = getelementptr i8, ptr @long, i64 1
  %r = icmp eq ptr %p, @short
  ret i1 %r
}

define i1 @tgt() {
  ret i1 false
}
