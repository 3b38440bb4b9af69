; Adding a number n times multiplies it. Without noundef, a poison %a would spoil the product where n is 0.
define i32 @src(i32 noundef %n, i32 noundef %a) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %again = icmp ult i32 %i, %n
  br i1 %again, label %body, label %exit
body:
  %more = add i32 %sum, %a
  %next = add i32 %i, 1
  br label %test
exit:
  ret i32 %sum
}

define i32 @tgt(i32 noundef %n, i32 noundef %a) {
  %product = mul i32 %n, %a
  ret i32 %product
}
