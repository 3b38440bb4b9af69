// 25 small functions after Hacker's Delight, for scripts/bench-assembly.
typedef unsigned u32;

u32 clear_lowest_one(u32 x) { u32 less = x - 1; return x & less; }
u32 clear_trailing_ones(u32 x) { u32 more = x + 1; return x & more; }
u32 lowest_one(u32 x) { u32 negated = -x; return x & negated; }
u32 mask_to_lowest_one(u32 x) { u32 less = x - 1; return x ^ less; }
u32 set_trailing_zeros(u32 x) { u32 less = x - 1; return x | less; }
u32 set_lowest_zero(u32 x) { u32 more = x + 1; return x | more; }
u32 lowest_zero(u32 x) { u32 inverse = ~x, more = x + 1; return inverse & more; }
u32 mask_of_trailing_zeros(u32 x) { u32 less = x - 1, inverse = ~x; return less & inverse; }
u32 absolute(int x) { u32 sign = x >> 31, flipped = x ^ sign; return flipped - sign; }
u32 same_leading_zeros(u32 x, u32 y) { u32 both = x & y, one = x ^ y; return one <= both; }
u32 fewer_leading_zeros(u32 x, u32 y) { u32 only = x & ~y; return only > y; }
u32 no_more_leading_zeros(u32 x, u32 y) { u32 only = y & ~x; return only <= x; }
u32 sign(int x) { u32 negative = x >> 31, positive = -(u32)x >> 31; return negative | positive; }
u32 floor_average(u32 x, u32 y) { u32 both = x & y, half = (x ^ y) >> 1; return both + half; }
u32 ceiling_average(u32 x, u32 y) { u32 any = x | y, half = (x ^ y) >> 1; return any - half; }
u32 maximum(u32 x, u32 y) { u32 differ = x ^ y, mask = -(x >= y); return (differ & mask) ^ y; }
u32 clear_lowest_run(u32 x) { u32 filled = x | (x - 1); return (filled + 1) & x; }
u32 is_power_of_two(u32 x) { u32 rest = x & (x - 1); return (rest == 0) & (x != 0); }
u32 exchange_fields(u32 x, u32 mask, u32 distance) {
  u32 differ = (x ^ (x >> distance)) & mask;
  return x ^ differ ^ (differ << distance);
}
u32 next_with_same_ones(u32 x) {
  u32 lowest = x & -x, carried = x + lowest, moved = (x ^ carried) >> 2;
  return carried | moved / lowest;
}
u32 cycle_three_values(u32 x, u32 a, u32 b, u32 c) {
  u32 from_c = -(x == c) & (a ^ c), from_a = -(x == a) & (b ^ c);
  return from_c ^ from_a ^ c;
}
u32 parity(u32 x) {
  x ^= x >> 1;
  x ^= x >> 2;
  return ((x & 0x11111111) * 0x11111111 >> 28) & 1;
}
u32 count_ones(u32 x) {
  x -= (x >> 1) & 0x55555555;
  x = (x & 0x33333333) + ((x >> 2) & 0x33333333);
  x = (x + (x >> 4)) & 0x0f0f0f0f;
  x += x >> 8;
  x += x >> 16;
  return x & 0x3f;
}
u32 next_power_of_two(u32 x) {
  x -= 1;
  x |= x >> 1;
  x |= x >> 2;
  x |= x >> 4;
  x |= x >> 8;
  x |= x >> 16;
  return x + 1;
}
u32 high_product(u32 x, u32 y) {
  u32 x0 = x & 0xffff, x1 = x >> 16, y0 = y & 0xffff, y1 = y >> 16;
  u32 middle = x1 * y0 + (x0 * y0 >> 16);
  return x1 * y1 + (middle >> 16) + (((middle & 0xffff) + x0 * y1) >> 16);
}
