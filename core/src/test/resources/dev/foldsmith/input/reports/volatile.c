// expect: UNSUPPORTED in:3: ~ volatile
int tgt(volatile int *p) { return 1; }
int src(volatile int *p) { return *p; }
