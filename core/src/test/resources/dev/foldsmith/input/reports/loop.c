// expect: UNSUPPORTED in:3: ~ loop
int tgt(int x) { return 1; }
int src(int x) { int n = 0; while (x > 1) { x = x % 2 ? 3 * x + 1 : x / 2; n++; } return n; }
