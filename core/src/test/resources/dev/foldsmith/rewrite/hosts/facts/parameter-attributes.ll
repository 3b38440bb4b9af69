; Parameter attributes must be known of the host's value.

; rule: logical-and
; expect: rewritten
define i1 @defined(i1 %c, i8 noundef %v) {
  %d = icmp eq i8 %v, 0
  %q = select i1 %c, i1 %d, i1 false
  ret i1 %q
}

; rule: logical-and
; expect: kept
define i1 @may_be_poison(i1 %c, i8 noundef %v) {
  %d = trunc nuw i8 %v to i1
  %q = select i1 %c, i1 %d, i1 false
  ret i1 %q
}

; rule: logical-and
; expect: kept
define i1 @unknown(i1 %c, i1 %d) {
  %q = select i1 %c, i1 %d, i1 false
  ret i1 %q
}
