# A float goes from a stack slot to its register by way of an integer one.
src:
    movq -32(%rbp), %rax
    movq %rax, %xmm0
tgt:
    movsd -32(%rbp), %xmm0
