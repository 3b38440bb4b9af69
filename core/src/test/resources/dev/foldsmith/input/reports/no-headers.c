// expect: @src(i32 noundef %x) ~ urem i32 %x, 7 ~ @tgt ~ and i32 %x, 7 ~ compiled with clang
uint32_t tgt(uint32_t x) { return x & 7; }
uint32_t src(uint32_t x) { return x % 7; }
int main() { return src(1); }
