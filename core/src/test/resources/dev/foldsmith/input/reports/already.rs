// expect: @src ~ xor i8 ~ @tgt ~ this LLVM already does it
pub fn src(a: u8, b: u8) -> u8 { a ^ b ^ b }
pub fn tgt(a: u8, _: u8) -> u8 { a }
