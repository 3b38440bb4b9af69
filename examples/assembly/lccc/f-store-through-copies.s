# A float and an address pass through three integer registers to a store.
src:
    movq %xmm0, %rax
    movq %rax, %rdx
    movq %r15, %rcx
    movq %rdx, (%rcx)
tgt:
    movsd %xmm0, (%r15)
