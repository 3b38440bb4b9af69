; expect: MALFORMED ~ no target ~ foldsmith discover
%a = add i8 %x, 1

%r = add i8 %a, 1
