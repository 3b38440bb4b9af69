; expect: MALFORMED in:4: %y is in the target, but not in the source
%r = add i8 %x, 1
=>
%r = add i8 %y, 1
