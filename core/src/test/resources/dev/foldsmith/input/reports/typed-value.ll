; expect: define i1 @src(i16 %x) ~ @tgt ~ ret i1 false
%m = and i16 %x, 7
%c = icmp ugt i16 %m, 9 --> false
