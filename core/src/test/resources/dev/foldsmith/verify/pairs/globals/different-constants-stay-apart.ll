; expect: valid. Only equal contents can be merged.

@left = internal unnamed_addr constant i16 9
@right = internal unnamed_addr constant i16 8

define i1 @src() {
  %r = icmp eq ptr @left, @right
  ret i1 %r
}

define i1 @tgt() {
  ret i1 false
}
