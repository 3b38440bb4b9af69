; A module of one function, whose fold has this site alone.
define i1 @either(i32 %x, i32 %y) {
  %a = icmp eq i32 %x, 0
  %b = icmp eq i32 %y, 0
  %any = or i1 %a, %b
  ret i1 %any
}
