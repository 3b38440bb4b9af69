// expect: @src ~ udiv i8 %x, 3 ~ @tgt ~ udiv i8 %x, 5 ~ compiled with rustc
#[inline]
fn zebra(x: u8) -> u8 { x / 3 }
fn ant(x: u8) -> u8 { x / 5 }
