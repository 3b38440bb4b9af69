# A loaded value waits in a stack slot.
src:
    movq (%r10), %rax
    movq %rax, -32(%rbp)
    movsd -32(%rbp), %xmm0
tgt:
    movsd (%r10), %xmm0
