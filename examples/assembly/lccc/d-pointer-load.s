# A float is loaded through a pointer. Its rule is the same as that of A.
src:
    movq (%rcx), %rax
    movq %rax, %xmm0
tgt:
    movsd (%rcx), %xmm0
