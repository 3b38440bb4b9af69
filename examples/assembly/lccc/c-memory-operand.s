# A load becomes the operand of its only user.
src:
    movsd -40(%rbp), %xmm1
    mulsd %xmm1, %xmm0
tgt:
    mulsd -40(%rbp), %xmm0
