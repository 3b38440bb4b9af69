# Pattern H where the slot is the operand of a product.
src:
    movq (%r13), %rax
    movq %rax, -40(%rbp)
    mulsd -40(%rbp), %xmm0
tgt:
    mulsd (%r13), %xmm0
