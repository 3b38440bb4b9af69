package dev.foldsmith.syntax;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Evident;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * LLVM 22's words that are not modelled, by what they mean for a proof. A word that is in no list here is kept as an
 * annotation or refused, so nothing is dropped by default.
 */
final class Keywords {
    /** How a function is linked, which its result does not depend on. */
    static final Set<String> LINKAGE = words("""
            private internal external available_externally weak weak_odr linkonce linkonce_odr extern_weak
            dso_local dso_preemptable hidden protected default dllimport dllexport""");

    /** The conventions whose names do not end in "cc", or that do not stand alone. */
    static final Set<String> CONVENTIONS = words("""
            cc ptx_kernel ptx_device spir_kernel spir_func amdgpu_kernel amdgpu_gfx amdgpu_vs amdgpu_ps amdgpu_cs
            aarch64_vector_pcs aarch64_sve_vector_pcs""");

    /** Attributes of a value that mean nothing: the default extension, and a demand on the syntax. */
    static final Set<String> INERT_ON_VALUES = words("noext immarg");

    static final Set<String> PASSING = words("""
            zeroext signext inreg nest byval byref sret inalloca preallocated swiftself swiftasync swifterror
            alignstack""");

    static final Set<String> VALUE_PROMISES = words("""
            noalias nocapture captures nofree readonly readnone writeonly writable returned initializes
            dereferenceable_or_null dead_on_unwind dead_on_return allocptr allocalign elementtype""");

    /** The attributes whose argument is a type. */
    static final Set<String> TYPED = words("byval byref sret inalloca preallocated elementtype");

    /** Function attributes that steer inlining, code generation, profiling or instrumentation. */
    private static final Set<String> HINTS = words("""
            unnamed_addr local_unnamed_addr comdat alignstack alwaysinline cold hot inlinehint noinline nooutline
            minsize optsize optnone optdebug optforfuzzing jumptable nonlazybind noredzone noimplicitfloat uwtable
            noprofile skipprofile nocf_check fn_ret_thunk_extern hybrid_patchable nodivergencesource vscale_range
            ssp sspreq sspstrong safestack shadowcallstack speculative_load_hardening
            disable_sanitizer_instrumentation nosanitize_bounds nosanitize_coverage""");

    private static final Set<String> STRING_HINTS = words("""
            target-cpu target-features target-abi tune-cpu min-legal-vector-width prefer-vector-width frame-pointer
            stack-protector-buffer-size stack-probe-size probe-stack no-stack-arg-probe warn-stack-size stackrealign
            no-trapping-math no-jump-tables no-inline-line-tables no-builtins disable-tail-calls patchable-function
            patchable-function-entry indirect-tls-seg-refs branch-target-enforcement sign-return-address
            sign-return-address-key profile-sample-accurate use-sample-profile dontcall-error dontcall-warn""");

    /** The function attributes that have a meaning, besides those that only a callee can break. */
    private static final Set<String> FUNCTION_PROMISES = words("""
            memory readnone readonly writeonly argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly noreturn
            speculatable nocreateundeforpoison allockind allocsize builtin nobuiltin convergent nomerge noduplicate
            returns_twice strictfp denormal_fpenv null_pointer_is_valid""");

    /** A switch that is off, a default float mode, or a library function that is not to be recognized. */
    private static final Pattern DEFAULT_SETTING =
            Pattern.compile("\".*\"=\"false\"|\"denormal-fp-math.*\"=\"ieee(,ieee)?\"|\"no-builtin-.*\"");

    /** What follows a function's attributes with one argument, and only says where its code goes. */
    static final Set<String> PLACEMENT = words("section partition align");

    /** What may follow a global's initializer besides its alignment. */
    static final Set<String> INERT_ON_GLOBALS = words("""
            section partition comdat code_model no_sanitize_address no_sanitize_hwaddress sanitize_address_dyninit
            sanitize_memtag""");

    /** Debug information, profiles, hints, and what speaks only of loops or atomics. */
    static final Set<String> INERT_METADATA = words("""
            dbg DIAssignID srcloc annotation heapallocsite inline_history prof unpredictable irr_loop nontemporal
            make.implicit memprof callsite alloc_token nosanitize pcsections func_sanitize type kcfi_type callee_type
            vcall_visibility associated exclude section_prefix implicit.ref stack-protector coro.outside.frame
            llvm.loop llvm.access.group llvm.mem.parallel_loop_access llvm.licm.disable mmra""");

    /** Metadata by which an access promises not to alias others. */
    static final Set<String> ALIASING_METADATA = words("tbaa tbaa.struct alias.scope noalias noalias.addrspace");

    /** The instructions, and the marker of a call, that have no meaning here. */
    static final Set<String> FOREIGN_INSTRUCTIONS = words("""
            invoke callbr indirectbr resume landingpad catchswitch catchpad catchret cleanuppad cleanupret fence
            cmpxchg atomicrmw va_arg addrspacecast musttail""");

    private Keywords() {}

    static boolean isHint(Annotation attribute) {
        String name = attribute.name();
        return name.startsWith("\"")
                ? STRING_HINTS.contains(name.replace("\"", ""))
                        || DEFAULT_SETTING.matcher(attribute.text()).matches()
                : HINTS.contains(name) || name.startsWith("sanitize_");
    }

    /** Any string may be an attribute, but a keyword must be known. */
    static boolean isFunctionAttribute(Annotation attribute) {
        String name = attribute.name();
        return attribute.text().startsWith("\"")
                || FUNCTION_PROMISES.contains(name)
                || Evident.ABOUT_CALLS.contains(name);
    }

    private static Set<String> words(String list) {
        return Set.of(list.strip().split("\\s+", -1));
    }
}
