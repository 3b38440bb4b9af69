package dev.foldsmith.semantics;

import java.util.List;
import java.util.regex.Pattern;

/** The names of the C and C++ libraries that LLVM gives a meaning to. A call of one is more than an opaque call. */
final class LibraryFunctions {
    /** Reserved names, allocation operators, and the families of string, memory and process functions. */
    private static final Pattern FAMILIES =
            Pattern.compile("(_[^Z]|_Z(nw|na|dl|da|St)|\\?\\?|str|stp|mem|wcs|exec|vec_).*");

    /** What tells the variants of one function apart. */
    private static final Pattern VARIANT = Pattern.compile("(f|l|ll|64|_unlocked)?");

    private static final List<String> NAMES = List.of("""
            abort abs access acos acosh aligned_alloc asin asinh atan atan2 atanh atexit atof atoi atol bcmp bcopy
            bzero cabs calloc cbrt ceil chmod chown clearerr closedir copysign cos cosh ctermid erf exit exp exp10
            exp2 expm1 fabs fclose fdim fdopen feof ferror fflush ffs fgetc fgetpos fgets fileno fiprintf flockfile
            floor fls fmax fmaximum_num fmin fminimum_num fmod fopen fork fprintf fputc fputs fread free frexp fscanf
            fseek fseeko fsetpos fstat fstatvfs ftell ftello ftrylockfile funlockfile fwrite getc getchar getenv
            getitimer getlogin_r getpwnam gets gettimeofday htonl htons hypot ilogb iprintf isascii isdigit labs
            lchown ldexp llabs log log10 log1p log2 logb lstat malloc mkdir mktime modf nan nearbyint nextafter
            nexttoward ntohl ntohs open opendir pclose perror popen posix_memalign pow pread printf putc putchar puts
            pvalloc pwrite qsort read readlink realloc reallocarray realpath remainder remove remquo rename rewind
            rint rmdir round roundeven scalbln scalbn scanf setbuf setitimer setvbuf sin sincos sinh siprintf snprintf
            sprintf sqrt sscanf stat statvfs system tan tanh tgamma times tmpfile toascii trunc uname ungetc unlink
            unsetenv utime utimes valloc vfprintf vfscanf vprintf vscanf vsnprintf vsprintf vsscanf write""".split("\\s+", -1));

    private LibraryFunctions() {}

    static boolean has(String callee) {
        return FAMILIES.matcher(callee).matches()
                || NAMES.stream()
                        .anyMatch(name -> callee.startsWith(name)
                                && VARIANT.matcher(callee.substring(name.length()))
                                        .matches());
    }
}
