; expect: @src(<2 x i8> %x) ~ sub <2 x i8> ~ @tgt ~ xor <2 x i8>
%r = sub <2 x i8> <i8 -1, i8 -1>, %x

%r = xor <2 x i8> %x, splat (i8 -1)
