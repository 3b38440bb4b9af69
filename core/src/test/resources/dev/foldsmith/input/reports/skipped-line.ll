; expect: @src(i8 %x) ~ line 3 is no instruction
%a = add i8 %x, 1
r = sub i8 %a, 1
=>
%x
