; Persistent threads for copies and parallel loops, shared by all kernels. Linux with glibc.
;
; A running pipeline, or a share of a parallel loop, owns a channel: a queue of jobs and the thread
; that serves it. Jobs run one at a time, in order.
; The caller submits them, and waits for each by its ticket.
;
; A caller that waits for a job which has not begun runs it itself. So nothing depends on the thread
; being scheduled, or existing. A thread that finds it has no core to itself takes a nap, during
; which the caller neither wakes it nor waits for it.

%Job = type { ptr, ptr, i64 }             ; function, its record of arguments, the record's capacity
%Settings = type { [128 x i8], [16 x i8] }  ; cpu_set_t, femode_t

; What each side writes often has a cache line of its own.
%Channel = type {
  i64,            ;  0 jobs submitted
  i32,            ;  1 the caller's CPU, which the thread keeps off
  [116 x i8],
  i64,            ;  3 progress: twice the jobs done, plus 1 while one runs
  [120 x i8],
  i32,            ;  5 the thread is asleep
  i32,            ;  6 the caller is asleep
  i64,            ;  7 counts the changes of settings
  i32,            ;  8 the caller may use only one CPU
  [108 x i8],
  ptr,            ; 10 the next channel
  i32,            ; 11 in use
  i32,            ; 12 the process in which the thread was started
  [4 x i64],      ; 13 sem_t that wakes the thread
  [4 x i64],      ; 14 sem_t that wakes the caller
  %Settings,      ; 15 the caller's
  [256 x %Job],   ; 16
  i64             ; 17 pthread_t, or 0
}

@channels = internal global ptr null

declare ptr @aligned_alloc(i64, i64)
declare ptr @realloc(ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare ptr @memcpy(ptr, ptr, i64)
declare i32 @memcmp(ptr, ptr, i64)
declare i32 @getpid()
declare i32 @clock_gettime(i32, ptr)
declare i32 @usleep(i32)
declare i32 @sem_init(ptr, i32, i32)
declare i32 @sem_post(ptr)
declare i32 @sem_wait(ptr)
declare i32 @sched_getcpu()
declare i32 @sched_getaffinity(i32, i64, ptr)
declare i32 @pthread_setaffinity_np(i64, i64, ptr)
declare i32 @__sched_cpucount(i64, ptr)
declare i32 @fegetmode(ptr)
declare i32 @fesetmode(ptr)
declare i32 @sigfillset(ptr)
declare i32 @pthread_sigmask(i32, ptr, ptr)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @prctl(i32, ...)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)

@thread_name = internal constant [8 x i8] c"ti-help\00"

; ---- The caller's side

define ptr @transform_interp_thread_open() {
  %settings = alloca %Settings, align 8
  %channel = call ptr @claim_channel()
  call ptr @memset(ptr %settings, i32 0, i64 144)
  %mode = getelementptr %Settings, ptr %settings, i32 0, i32 1
  call i32 @sched_getaffinity(i32 0, i64 128, ptr %settings)
  call i32 @fegetmode(ptr %mode)
  %settings.at = getelementptr %Channel, ptr %channel, i32 0, i32 15
  %difference = call i32 @memcmp(ptr %settings, ptr %settings.at, i64 144)
  %alone.at = getelementptr %Channel, ptr %channel, i32 0, i32 8
  %cpu.at = getelementptr %Channel, ptr %channel, i32 0, i32 1
  %changed = icmp ne i32 %difference, 0
  br i1 %changed, label %update, label %check_thread
update:
  call ptr @memcpy(ptr %settings.at, ptr %settings, i64 144)
  store i32 -1, ptr %cpu.at
  %changes.at = getelementptr %Channel, ptr %channel, i32 0, i32 7
  atomicrmw add ptr %changes.at, i64 1 release
  %cpus = call i32 @__sched_cpucount(i64 128, ptr %settings)
  %one = icmp eq i32 %cpus, 1
  %one.wide = zext i1 %one to i32
  store atomic i32 %one.wide, ptr %alone.at monotonic, align 4
  br label %check_thread
check_thread:                             ; after a fork, the channel's thread is gone
  %pid.at = getelementptr %Channel, ptr %channel, i32 0, i32 12
  %owner = load i32, ptr %pid.at
  %pid = call i32 @getpid()
  %missing = icmp ne i32 %owner, %pid
  %alone = load atomic i32, ptr %alone.at monotonic, align 4
  %useful = icmp eq i32 %alone, 0
  %wanted = and i1 %missing, %useful
  br i1 %wanted, label %start, label %done
start:
  store i32 %pid, ptr %pid.at
  store i32 -1, ptr %cpu.at
  call void @start_thread(ptr %channel)
  br label %done
done:
  ret ptr %channel
}

define void @transform_interp_thread_close(ptr %channel) {
  %submitted = load atomic i64, ptr %channel monotonic, align 8
  %last = sub i64 %submitted, 1
  call void @transform_interp_thread_wait(ptr %channel, i64 %last)
  %in_use.at = getelementptr %Channel, ptr %channel, i32 0, i32 11
  store atomic i32 0, ptr %in_use.at release, align 4
  ret void
}

; Returns room for the arguments of the next job.
define ptr @transform_interp_thread_reserve(ptr %channel, i64 %bytes) {
entry:
  %ticket = load atomic i64, ptr %channel monotonic, align 8
  %position = and i64 %ticket, 255
  %half = and i64 %ticket, 127
  %halfway = icmp eq i64 %half, 0
  br i1 %halfway, label %make_room, label %find
make_room:                                ; for the next 128 jobs
  %reused = sub i64 %ticket, 129
  call void @transform_interp_thread_wait(ptr %channel, i64 %reused)
  br label %find
find:
  %record.at = getelementptr %Channel, ptr %channel, i32 0, i32 16, i64 %position, i32 1
  %capacity.at = getelementptr %Channel, ptr %channel, i32 0, i32 16, i64 %position, i32 2
  %record = load ptr, ptr %record.at
  %capacity = load i64, ptr %capacity.at
  %fits = icmp ule i64 %bytes, %capacity
  br i1 %fits, label %done, label %grow
grow:
  %larger = call ptr @realloc(ptr %record, i64 %bytes)
  store ptr %larger, ptr %record.at
  store i64 %bytes, ptr %capacity.at
  ret ptr %larger
done:
  ret ptr %record
}

; Returns the job's ticket.
define i64 @transform_interp_thread_submit(ptr %channel, ptr %function) {
  %ticket = load atomic i64, ptr %channel monotonic, align 8
  %position = and i64 %ticket, 255
  %job = getelementptr %Channel, ptr %channel, i32 0, i32 16, i64 %position
  %submitted = add i64 %ticket, 1
  %alone.at = getelementptr %Channel, ptr %channel, i32 0, i32 8
  %alone = load atomic i32, ptr %alone.at monotonic, align 4
  %helped = icmp eq i32 %alone, 0
  br i1 %helped, label %hand_over, label %run_here
hand_over:
  store ptr %function, ptr %job
  call void @keep_thread_away(ptr %channel)
  store atomic i64 %submitted, ptr %channel seq_cst, align 8
  call void @wake_thread(ptr %channel)
  ret i64 %ticket
run_here:                                 ; every wait for ticket -1 returns at once
  %record.at = getelementptr %Job, ptr %job, i32 0, i32 1
  %record = load ptr, ptr %record.at
  call void %function(ptr %record)
  ret i64 -1
}

define void @transform_interp_thread_wait(ptr %channel, i64 %ticket) {
entry:
  %progress.at = getelementptr %Channel, ptr %channel, i32 0, i32 3
  %asleep.at = getelementptr %Channel, ptr %channel, i32 0, i32 6
  br label %look
look:
  %deadline = phi i64 [ 0, %entry ], [ %until, %spin ], [ 0, %again ]
  %progress = load atomic i64, ptr %progress.at acquire, align 8
  %finished = lshr i64 %progress, 1
  %ended = icmp sgt i64 %finished, %ticket
  br i1 %ended, label %done, label %try
try:
  %claimed = call i1 @claim_job(ptr %channel, i64 %progress)
  br i1 %claimed, label %help, label %spin
help:
  call void @run_job(ptr %channel, i64 %progress)
  %more = call i1 @has_job(ptr %channel)
  br i1 %more, label %rouse, label %again
rouse:
  call void @wake_thread(ptr %channel)
  br label %again
spin:                                     ; for up to 0.2 ms
  %now = call i64 @nanoseconds(i32 1)
  %fresh = icmp eq i64 %deadline, 0
  %soon = add i64 %now, 200000
  %until = select i1 %fresh, i64 %soon, i64 %deadline
  %patient = icmp slt i64 %now, %until
  br i1 %patient, label %look, label %announce
announce:
  store atomic i32 1, ptr %asleep.at seq_cst, align 4
  %latest = load atomic i64, ptr %progress.at seq_cst, align 8
  %same = icmp eq i64 %latest, %progress
  %odd = trunc i64 %latest to i1
  %still_running = and i1 %same, %odd
  br i1 %still_running, label %sleep, label %again
sleep:
  %semaphore = getelementptr %Channel, ptr %channel, i32 0, i32 14
  call i32 @sem_wait(ptr %semaphore)
  br label %again
again:
  br label %look
done:
  ret void
}

; Channels are never freed, so the list needs no lock, and a fork cannot catch it half changed.
define internal ptr @claim_channel() {
entry:
  %first = load atomic ptr, ptr @channels acquire, align 8
  br label %search
search:
  %channel = phi ptr [ %first, %entry ], [ %next, %taken ]
  %none = icmp eq ptr %channel, null
  br i1 %none, label %create, label %try
try:
  %in_use.at = getelementptr %Channel, ptr %channel, i32 0, i32 11
  %claim = cmpxchg ptr %in_use.at, i32 0, i32 1 acquire monotonic
  %claimed = extractvalue { i32, i1 } %claim, 1
  br i1 %claimed, label %found, label %taken
taken:
  %next.at = getelementptr %Channel, ptr %channel, i32 0, i32 10
  %next = load ptr, ptr %next.at
  br label %search
found:
  ret ptr %channel
create:
  %new = call ptr @aligned_alloc(i64 128, i64 8192)
  call ptr @memset(ptr %new, i32 0, i64 8192)
  %new.next = getelementptr %Channel, ptr %new, i32 0, i32 10
  %new.in_use = getelementptr %Channel, ptr %new, i32 0, i32 11
  store i32 1, ptr %new.in_use
  br label %push
push:
  %head = load atomic ptr, ptr @channels acquire, align 8
  store ptr %head, ptr %new.next
  %swap = cmpxchg ptr @channels, ptr %head, ptr %new release monotonic
  %pushed = extractvalue { ptr, i1 } %swap, 1
  br i1 %pushed, label %created, label %push
created:
  ret ptr %new
}

; If no thread can be started, the caller runs every job.
define internal void @start_thread(ptr %channel) {
  %thread = getelementptr %Channel, ptr %channel, i32 0, i32 17
  %all = alloca [16 x i64]
  %old = alloca [16 x i64]
  %asleep.at = getelementptr %Channel, ptr %channel, i32 0, i32 5
  %work = getelementptr %Channel, ptr %channel, i32 0, i32 13
  %done = getelementptr %Channel, ptr %channel, i32 0, i32 14
  store atomic i32 0, ptr %asleep.at monotonic, align 4
  call i32 @sem_init(ptr %work, i32 0, i32 0)
  call i32 @sem_init(ptr %done, i32 0, i32 0)
  call i32 @sigfillset(ptr %all)          ; signals are for the caller's threads
  call i32 @pthread_sigmask(i32 2, ptr %all, ptr %old)
  %error = call i32 @pthread_create(ptr %thread, ptr null, ptr @serve, ptr %channel)
  %made = load i64, ptr %thread
  %failed = icmp ne i32 %error, 0
  %handle = select i1 %failed, i64 0, i64 %made
  store i64 %handle, ptr %thread
  call i32 @pthread_sigmask(i32 2, ptr %old, ptr null)
  ret void
}

; The thread may use the caller's CPUs but the one it is on, where Linux would often wake it.
define internal void @keep_thread_away(ptr %channel) {
  %others = alloca [16 x i64]
  %cpu = call i32 @sched_getcpu()
  %cpu.at = getelementptr %Channel, ptr %channel, i32 0, i32 1
  %known = load i32, ptr %cpu.at
  %moved = icmp ne i32 %cpu, %known
  br i1 %moved, label %note, label %done
note:
  store i32 %cpu, ptr %cpu.at
  %thread.at = getelementptr %Channel, ptr %channel, i32 0, i32 17
  %thread = load i64, ptr %thread.at
  %exists = icmp ne i64 %thread, 0
  %listed = icmp ult i32 %cpu, 1024
  %possible = and i1 %exists, %listed
  br i1 %possible, label %move, label %done
move:
  %cpus = getelementptr %Channel, ptr %channel, i32 0, i32 15
  call ptr @memcpy(ptr %others, ptr %cpus, i64 128)
  %number = zext i32 %cpu to i64
  %index = lshr i64 %number, 6
  %position = and i64 %number, 63
  %bit = shl i64 1, %position
  %rest = xor i64 %bit, -1
  %word.at = getelementptr i64, ptr %others, i64 %index
  %word = load i64, ptr %word.at
  %cleared = and i64 %word, %rest
  store i64 %cleared, ptr %word.at
  call i32 @pthread_setaffinity_np(i64 %thread, i64 128, ptr %others)
  br label %done
done:
  ret void
}

define internal void @wake_thread(ptr %channel) {
  %asleep.at = getelementptr %Channel, ptr %channel, i32 0, i32 5
  %semaphore = getelementptr %Channel, ptr %channel, i32 0, i32 13
  call void @wake(ptr %asleep.at, ptr %semaphore)
  ret void
}

; ---- Both sides

define internal void @wake(ptr %asleep.at, ptr %semaphore) {
  %asleep = load atomic i32, ptr %asleep.at seq_cst, align 4
  %awake = icmp eq i32 %asleep, 0
  br i1 %awake, label %done, label %post
post:
  store atomic i32 0, ptr %asleep.at seq_cst, align 4
  call i32 @sem_post(ptr %semaphore)
  br label %done
done:
  ret void
}

; Whether a job is ready, and none is running.
define internal i1 @has_job(ptr %channel) {
  %progress.at = getelementptr %Channel, ptr %channel, i32 0, i32 3
  %progress = load atomic i64, ptr %progress.at seq_cst, align 8
  %ready = call i1 @is_ready(ptr %channel, i64 %progress)
  ret i1 %ready
}

define internal i1 @is_ready(ptr %channel, i64 %progress) {
  %submitted = load atomic i64, ptr %channel seq_cst, align 8
  %ticket = lshr i64 %progress, 1
  %exists = icmp slt i64 %ticket, %submitted
  %running = trunc i64 %progress to i1
  %ready = select i1 %running, i1 false, i1 %exists
  ret i1 %ready
}

define internal i1 @claim_job(ptr %channel, i64 %progress) {
  %ready = call i1 @is_ready(ptr %channel, i64 %progress)
  br i1 %ready, label %try, label %none
try:
  %progress.at = getelementptr %Channel, ptr %channel, i32 0, i32 3
  %running = add i64 %progress, 1
  %claim = cmpxchg ptr %progress.at, i64 %progress, i64 %running acquire monotonic
  %claimed = extractvalue { i64, i1 } %claim, 1
  ret i1 %claimed
none:
  ret i1 false
}

define internal void @run_job(ptr %channel, i64 %progress) {
  %ticket = lshr i64 %progress, 1
  %position = and i64 %ticket, 255
  %job = getelementptr %Channel, ptr %channel, i32 0, i32 16, i64 %position
  %record.at = getelementptr %Job, ptr %job, i32 0, i32 1
  %function = load ptr, ptr %job
  %record = load ptr, ptr %record.at
  call void %function(ptr %record)
  %progress.at = getelementptr %Channel, ptr %channel, i32 0, i32 3
  %finished = add i64 %progress, 2
  store atomic i64 %finished, ptr %progress.at seq_cst, align 8
  ret void
}

; Clock 1 is the monotonic one, and clock 3 the time that this thread has run.
define internal i64 @nanoseconds(i32 %clock) {
  %time = alloca [2 x i64]
  call i32 @clock_gettime(i32 %clock, ptr %time)
  %fraction.at = getelementptr i64, ptr %time, i64 1
  %seconds = load i64, ptr %time
  %fraction = load i64, ptr %fraction.at
  %whole = mul i64 %seconds, 1000000000
  %sum = add i64 %whole, %fraction
  ret i64 %sum
}

; ---- The thread's side

define internal ptr @serve(ptr %channel) {
entry:
  %changes_seen = alloca i64
  store i64 -1, ptr %changes_seen
  call i32 (i32, ...) @prctl(i32 15, ptr @thread_name)
  %asleep.at = getelementptr %Channel, ptr %channel, i32 0, i32 5
  %semaphore = getelementptr %Channel, ptr %channel, i32 0, i32 13
  br label %shift
shift:                                    ; %nap is in microseconds
  %nap = phi i64 [ 100, %entry ], [ %longer, %rest ], [ %shorter, %judge ], [ %shorter, %awake ]
  %began = call i64 @nanoseconds(i32 1)
  %ran_before = call i64 @nanoseconds(i32 3)
  %idle = call i1 @work(ptr %channel, i64 %began, ptr %changes_seen)
  %ended = call i64 @nanoseconds(i32 1)
  %ran_after = call i64 @nanoseconds(i32 3)
  %elapsed = sub i64 %ended, %began
  %ran = sub i64 %ran_after, %ran_before
  %lost = sub i64 %elapsed, %ran
  %share = sdiv i64 %elapsed, 4
  %tolerated = call i64 @llvm.smax.i64(i64 %share, i64 500000)
  %preempted = icmp sgt i64 %lost, %tolerated
  br i1 %preempted, label %rest, label %judge
rest:                                     ; each nap is 4 times as long, up to 50 ms
  %lost.us = sdiv i64 %lost, 1000
  %base = call i64 @llvm.smax.i64(i64 %nap, i64 %lost.us)
  %length = call i64 @llvm.smin.i64(i64 %base, i64 50000)
  %length.narrow = trunc i64 %length to i32
  call i32 @usleep(i32 %length.narrow)
  %longer = mul i64 %length, 4
  br label %shift
judge:                                    ; undisturbed work shortens the next nap by 8 times as much
  %earned = sdiv i64 %elapsed, 125
  %reduced = sub i64 %nap, %earned
  %shorter = call i64 @llvm.smax.i64(i64 %reduced, i64 100)
  br i1 %idle, label %announce, label %shift
announce:
  store atomic i32 1, ptr %asleep.at seq_cst, align 4
  %pending = call i1 @has_job(ptr %channel)
  br i1 %pending, label %awake, label %sleep
sleep:
  call i32 @sem_wait(ptr %semaphore)
  br label %awake
awake:
  store atomic i32 0, ptr %asleep.at monotonic, align 4
  br label %shift
}

; Runs jobs. Returns false after 1 ms of them, and true after 0.2 ms without one.
define internal i1 @work(ptr %channel, i64 %began, ptr %changes_seen) {
entry:
  %progress.at = getelementptr %Channel, ptr %channel, i32 0, i32 3
  br label %look
look:
  %last_job = phi i64 [ %began, %entry ], [ %last_job, %spin ], [ %last_job, %try ], [ %after, %run ]
  %progress = load atomic i64, ptr %progress.at acquire, align 8
  %ready = call i1 @is_ready(ptr %channel, i64 %progress)
  br i1 %ready, label %try, label %spin
spin:
  %now = call i64 @nanoseconds(i32 1)
  %waited = sub i64 %now, %last_job
  %patient = icmp slt i64 %waited, 200000
  br i1 %patient, label %look, label %idle
try:
  %claimed = call i1 @claim_job(ptr %channel, i64 %progress)
  br i1 %claimed, label %run, label %look
run:
  call void @adopt_settings(ptr %channel, ptr %changes_seen)
  call void @run_job(ptr %channel, i64 %progress)
  %asleep.at = getelementptr %Channel, ptr %channel, i32 0, i32 6
  %semaphore = getelementptr %Channel, ptr %channel, i32 0, i32 14
  call void @wake(ptr %asleep.at, ptr %semaphore)
  %after = call i64 @nanoseconds(i32 1)
  %worked = sub i64 %after, %began
  %keen = icmp slt i64 %worked, 1000000
  br i1 %keen, label %look, label %due
due:
  ret i1 false
idle:
  ret i1 true
}

; The thread rounds as the caller does.
define internal void @adopt_settings(ptr %channel, ptr %changes_seen) {
  %changes.at = getelementptr %Channel, ptr %channel, i32 0, i32 7
  %changes = load atomic i64, ptr %changes.at acquire, align 8
  %seen = load i64, ptr %changes_seen
  %current = icmp eq i64 %changes, %seen
  br i1 %current, label %done, label %adopt
adopt:
  store i64 %changes, ptr %changes_seen
  %mode = getelementptr %Channel, ptr %channel, i32 0, i32 15, i32 1
  call i32 @fesetmode(ptr %mode)
  br label %done
done:
  ret void
}
