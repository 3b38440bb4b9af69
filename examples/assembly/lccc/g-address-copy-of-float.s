# Pattern G where a float is loaded.
src:
    movq %r15, %rcx
    movsd (%rcx), %xmm0
tgt:
    movsd (%r15), %xmm0
