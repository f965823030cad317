; Timers for `explain`. Several threads may use them at once.

@totals = global [192 x i64] zeroinitializer

declare i32 @clock_gettime(i32, ptr)

; Adds `sign` times the current time, in nanoseconds, to a total: -1 starts a timer, and 1 stops it.
define void @transform_interp_clock(i64 %clock, i64 %sign) {
  %time = alloca { i64, i64 }
  call i32 @clock_gettime(i32 4, ptr %time)  ; CLOCK_MONOTONIC_RAW, on Linux and macOS alike
  %parts = load { i64, i64 }, ptr %time
  %seconds = extractvalue { i64, i64 } %parts, 0
  %nanoseconds = extractvalue { i64, i64 } %parts, 1
  %whole = mul i64 %seconds, 1000000000
  %now = add i64 %whole, %nanoseconds
  %signed = mul i64 %now, %sign
  %total = getelementptr i64, ptr @totals, i64 %clock
  atomicrmw add ptr %total, i64 %signed monotonic
  ret void
}
