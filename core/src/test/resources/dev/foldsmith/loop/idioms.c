// Each loop at two widths that no example has, alone and inside other code. The program prints a digest of their results.
// The bit length and the repeated addition have a second condition, without which clang -O1 replaces them itself.
int printf(const char *, ...);

#define LOOPS(T, W)                                                                         \
  __attribute__((noinline)) int ones##W(T x) {                                              \
    int count = 0;                                                                          \
    for (; x; x &= x - 1) count++;                                                          \
    return count;                                                                           \
  }                                                                                         \
  __attribute__((noinline)) T length##W(T x) {                                              \
    T length = 5;                                                                           \
    for (int n = 0; n < W && x >> n; n++) length++;                                         \
    return length;                                                                          \
  }                                                                                         \
  __attribute__((noinline)) T reverse##W(T x) {                                             \
    T built = 0;                                                                            \
    for (int i = 0; i < W; i++, x >>= 1) built = built << 1 | (x & 1);                      \
    return built;                                                                           \
  }                                                                                         \
  __attribute__((noinline)) T times##W(T n, T a) {                                          \
    T sum = 0;                                                                              \
    for (T i = 0; i < n && a; i++) sum += a;                                                \
    return sum;                                                                             \
  }                                                                                         \
  __attribute__((noinline)) void each##W(T *words, int count) {                             \
    for (int i = 0; i < count; i++) {                                                       \
      T ones = 0;                                                                           \
      for (T x = words[i]; x; x &= x - 1) ones++;                                           \
      words[i] ^= ones;                                                                     \
    }                                                                                       \
  }                                                                                         \
  __attribute__((noinline)) T stays_short##W(T x) {                                         \
    T built = 0;                                                                            \
    for (int i = 1; i < W; i++, x >>= 1) built = built << 1 | (x & 1);                      \
    return built;                                                                           \
  }                                                                                         \
  static unsigned long long all##W(unsigned long long x) {                                  \
    T words[2] = {x, x >> 7};                                                               \
    each##W(words, 2);                                                                      \
    return ones##W(x) + 3ull * length##W(x) + 5ull * reverse##W(x) + 7ull * times##W(x % 99, x >> 3) + \
           11ull * words[0] + 13ull * words[1] + 17ull * stays_short##W(x);                 \
  }

LOOPS(unsigned short, 16)
LOOPS(unsigned long long, 64)

int main(void) {
  unsigned long long digest = 0, seed = 1;
  for (int i = 0; i < 20000; i++) {
    seed = seed * 6364136223846793005ull + 1442695040888963407ull;
    unsigned long long x = i < 300 ? i - 150 : seed >> i % 64;
    digest = digest * 31 + all16(x) + 19 * all64(x);
  }
  printf("%llu\n", digest);
}
