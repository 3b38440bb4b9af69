// expect: @src ~ @llvm.smin ~ @tgt ~ @llvm.smax
#include <algorithm>
namespace demo {
int one(int a, int b) { return std::min(a, b); }
int another(int a, int b) { return std::max(a, b); }
}
