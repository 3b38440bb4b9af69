// expect: @src ~ @llvm.assume ~ udiv i8 ~ @tgt
pub fn src(a: u8, b: u8) -> u8 {
    unsafe { std::hint::assert_unchecked(b > 40 && b < 44) };
    (a | 0xfc) / b
}
pub fn tgt(_: u8, _: u8) -> u8 { 6 }
