# Pattern C for a sum.
src:
    movsd -40(%rbp), %xmm1
    addsd %xmm1, %xmm0
tgt:
    addsd -40(%rbp), %xmm0
