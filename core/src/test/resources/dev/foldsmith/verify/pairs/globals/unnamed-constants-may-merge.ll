; expect: unknown. Equal constants may be made one.
; reason: share an address

@left = internal unnamed_addr constant i16 9
@right = internal constant i16 9

define i1 @src() {
  %r = icmp eq ptr @left, @right
  ret i1 %r
}

define i1 @tgt() {
  ret i1 false
}
