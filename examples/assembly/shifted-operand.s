// A shift becomes a part of the sum that uses it.
src:
    lsl x2, x1, #3
    add x0, x3, x2
tgt:
    add x0, x3, x1, lsl #3
