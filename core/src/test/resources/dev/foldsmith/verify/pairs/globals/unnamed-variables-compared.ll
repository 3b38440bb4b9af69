; expect: unknown. Their addresses are not significant.
; reason: share an address

@left = internal unnamed_addr global i8 0
@right = internal unnamed_addr global i8 0

define i1 @src() {
  %r = icmp ne ptr @left, @right
  ret i1 %r
}

define i1 @tgt() {
  ret i1 true
}
