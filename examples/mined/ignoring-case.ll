; Mined in Rust's eq_ignore_ascii_case. To compare with a letter, any byte may get the bit of lower case.
define i1 @src(i8 %x) {
  %offset = add i8 %x, -65
  %upper = icmp ult i8 %offset, 26
  %bit = select i1 %upper, i8 32, i8 0
  %lower = or i8 %bit, %x
  %same = icmp eq i8 %lower, 116
  ret i1 %same
}

define i1 @tgt(i8 %x) {
  %lower = or i8 %x, 32
  %same = icmp eq i8 %lower, 116
  ret i1 %same
}
