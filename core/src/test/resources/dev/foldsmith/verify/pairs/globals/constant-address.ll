; expect: invalid. A constant expression means what the instruction does.

@pair = global [2 x i8] zeroinitializer

define ptr @src() {
  ret ptr getelementptr nuw (i8, ptr @pair, i64 1)
}

define ptr @tgt() {
  ret ptr null
}
