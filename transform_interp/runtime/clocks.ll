; Stopwatches for `explain`, which several threads may run at once.

@totals = global [192 x i64] zeroinitializer

declare i32 @clock_gettime(i32, ptr)

; Adds the time in nanoseconds, with the sign -1 at a start and 1 at an end.
define void @transform_interp_clock(i64 %clock, i64 %sign) {
  %time = alloca { i64, i64 }
  call i32 @clock_gettime(i32 4, ptr %time)  ; CLOCK_MONOTONIC_RAW, on Linux and macOS alike
  %parts = load { i64, i64 }, ptr %time
  %seconds = extractvalue { i64, i64 } %parts, 0
  %rest = extractvalue { i64, i64 } %parts, 1
  %whole = mul i64 %seconds, 1000000000
  %now = add i64 %whole, %rest
  %signed = mul i64 %now, %sign
  %total = getelementptr i64, ptr @totals, i64 %clock
  atomicrmw add ptr %total, i64 %signed monotonic
  ret void
}
