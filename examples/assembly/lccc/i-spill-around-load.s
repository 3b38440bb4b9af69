# A product is spilled to make room for a load. The sum keeps the order of its operands,
# which decides the payload where both are NaNs.
src:
    movsd %xmm0, -48(%rbp)
    movsd (%r14), %xmm0
    addsd -48(%rbp), %xmm0
    movsd %xmm0, (%r15)
tgt:
    movsd (%r14), %xmm1
    addsd %xmm0, %xmm1
    movsd %xmm1, (%r15)
