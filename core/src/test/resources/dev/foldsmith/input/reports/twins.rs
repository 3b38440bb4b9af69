// expect: UNSUPPORTED in:2: both functions compile to the same IR
pub fn src(a: u8) -> u8 { a / 3 }
pub fn tgt(b: u8) -> u8 { b / 3 }
