// expect: @src ~ xor i32 ~ @tgt ~ this LLVM already does it
int twice(int a, int b) { return a ^ b ^ b; }
int never(int a, int b) { return a; }
