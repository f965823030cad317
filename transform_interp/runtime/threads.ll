; Generated from threads.c by `make threads`. Do not edit.
; SHA-256 of threads.c: 7a302c1155eb877a03a1ef5545d423feaf27065f274b8b03a6a29356852a73f2
%struct.__sigset_t = type { [16 x i64] }
%struct.settings = type { %struct.cpu_set_t, %union.anon }
%struct.cpu_set_t = type { [16 x i64] }
%union.anon = type { %struct.femode_t, [8 x i8] }
%struct.femode_t = type { i16, i16, i32 }
%struct.timespec = type { i64, i64 }
%struct.job = type { ptr, ptr, i64 }
@channels = internal global ptr null, align 8
@.str = private unnamed_addr constant [8 x i8] c"ti-help\00", align 1
define ptr @transform_interp_thread_open() local_unnamed_addr {
  %1 = alloca %struct.__sigset_t, align 8
  %2 = alloca %struct.__sigset_t, align 8
  %3 = alloca %struct.settings, align 8
  %4 = load atomic i64, ptr @channels acquire, align 8
  %5 = icmp eq i64 %4, 0
  br i1 %5, label %17, label %6
6:
  %7 = inttoptr i64 %4 to ptr
  br label %8
8:
  %9 = phi ptr [ %15, %13 ], [ %7, %6 ]
  %10 = getelementptr inbounds nuw i8, ptr %9, i64 392
  %11 = cmpxchg ptr %10, i32 0, i32 1 acquire monotonic, align 8
  %12 = extractvalue { i32, i1 } %11, 1
  br i1 %12, label %28, label %13
13:
  %14 = getelementptr inbounds nuw i8, ptr %9, i64 384
  %15 = load ptr, ptr %14, align 128
  %16 = icmp eq ptr %15, null
  br i1 %16, label %17, label %8
17:
  %18 = tail call noalias align 128 ptr @aligned_alloc(i64 noundef 128, i64 noundef 6784)
  %19 = tail call ptr @memset(ptr noundef %18, i32 noundef 0, i64 noundef 6784)
  %20 = getelementptr inbounds nuw i8, ptr %18, i64 392
  store i32 1, ptr %20, align 8
  %21 = getelementptr inbounds nuw i8, ptr %18, i64 384
  %22 = ptrtoint ptr %18 to i64
  br label %23
23:
  %24 = load atomic i64, ptr @channels acquire, align 8
  %25 = inttoptr i64 %24 to ptr
  store ptr %25, ptr %21, align 128
  %26 = cmpxchg ptr @channels, i64 %24, i64 %22 release monotonic, align 8
  %27 = extractvalue { i64, i1 } %26, 1
  br i1 %27, label %28, label %23
28:
  %29 = phi ptr [ %18, %23 ], [ %9, %8 ]
  %30 = call ptr @memset(ptr noundef nonnull %3, i32 noundef 0, i64 noundef 144)
  %31 = call i32 @sched_getaffinity(i32 noundef 0, i64 noundef 128, ptr noundef nonnull %3)
  %32 = getelementptr inbounds nuw i8, ptr %3, i64 128
  %33 = call i32 @fegetmode(ptr noundef nonnull %32)
  %34 = getelementptr inbounds nuw i8, ptr %29, i64 464
  %35 = call i32 @memcmp(ptr noundef nonnull %3, ptr noundef nonnull %34, i64 noundef 144)
  %36 = icmp eq i32 %35, 0
  br i1 %36, label %46, label %37
37:
  %38 = call ptr @memcpy(ptr noundef nonnull %34, ptr noundef nonnull %3, i64 noundef 144)
  %39 = getelementptr inbounds nuw i8, ptr %29, i64 8
  store i32 -1, ptr %39, align 8
  %40 = getelementptr inbounds nuw i8, ptr %29, i64 264
  %41 = atomicrmw add ptr %40, i64 1 release, align 8
  %42 = getelementptr inbounds nuw i8, ptr %29, i64 272
  %43 = call i32 @__sched_cpucount(i64 noundef 128, ptr noundef nonnull %3)
  %44 = icmp eq i32 %43, 1
  %45 = zext i1 %44 to i32
  store atomic i32 %45, ptr %42 monotonic, align 16
  br label %46
46:
  %47 = call i32 @getpid()
  %48 = getelementptr inbounds nuw i8, ptr %29, i64 272
  %49 = load atomic i32, ptr %48 monotonic, align 16
  %50 = icmp ne i32 %49, 0
  %51 = getelementptr inbounds nuw i8, ptr %29, i64 396
  %52 = load i32, ptr %51, align 4
  %53 = icmp eq i32 %52, %47
  %54 = select i1 %53, i1 true, i1 %50
  br i1 %54, label %70, label %55
55:
  store i32 %47, ptr %51, align 4
  %56 = getelementptr inbounds nuw i8, ptr %29, i64 8
  store i32 -1, ptr %56, align 8
  %57 = getelementptr inbounds nuw i8, ptr %29, i64 256
  store atomic i32 0, ptr %57 monotonic, align 128
  %58 = getelementptr inbounds nuw i8, ptr %29, i64 400
  %59 = call i32 @sem_init(ptr noundef nonnull %58, i32 noundef 0, i32 noundef 0)
  %60 = getelementptr inbounds nuw i8, ptr %29, i64 432
  %61 = call i32 @sem_init(ptr noundef nonnull %60, i32 noundef 0, i32 noundef 0)
  %62 = call i32 @sigfillset(ptr noundef nonnull %1)
  %63 = call i32 @pthread_sigmask(i32 noundef 2, ptr noundef nonnull %1, ptr noundef nonnull %2)
  %64 = getelementptr inbounds nuw i8, ptr %29, i64 6752
  %65 = call i32 @pthread_create(ptr noundef nonnull %64, ptr noundef null, ptr noundef nonnull @serve, ptr noundef nonnull %29)
  %66 = icmp eq i32 %65, 0
  br i1 %66, label %68, label %67
67:
  store i64 0, ptr %64, align 32
  br label %68
68:
  %69 = call i32 @pthread_sigmask(i32 noundef 2, ptr noundef nonnull %2, ptr noundef null)
  br label %70
70:
  ret ptr %29
}
declare i32 @getpid() local_unnamed_addr
define void @transform_interp_thread_wait(ptr noundef %0, i64 noundef %1) local_unnamed_addr {
  %3 = alloca %struct.timespec, align 8
  %4 = getelementptr inbounds nuw i8, ptr %0, i64 128
  %5 = load atomic i64, ptr %4 acquire, align 128
  %6 = lshr i64 %5, 1
  %7 = icmp sgt i64 %6, %1
  br i1 %7, label %69, label %8
8:
  %9 = getelementptr inbounds nuw i8, ptr %3, i64 8
  %10 = getelementptr inbounds nuw i8, ptr %0, i64 260
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 432
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 608
  %13 = getelementptr inbounds nuw i8, ptr %0, i64 256
  %14 = getelementptr inbounds nuw i8, ptr %0, i64 400
  br label %15
15:
  %16 = phi i64 [ %6, %8 ], [ %67, %64 ]
  %17 = phi i64 [ %5, %8 ], [ %66, %64 ]
  %18 = phi i64 [ 0, %8 ], [ %65, %64 ]
  %19 = load atomic i64, ptr %0 seq_cst, align 128
  %20 = icmp slt i64 %16, %19
  %21 = and i64 %17, 1
  %22 = icmp eq i64 %21, 0
  %23 = and i1 %22, %20
  br i1 %23, label %24, label %47
24:
  %25 = or disjoint i64 %17, 1
  %26 = cmpxchg ptr %4, i64 %17, i64 %25 acquire monotonic, align 128
  %27 = extractvalue { i64, i1 } %26, 1
  br i1 %27, label %28, label %47
28:
  %29 = and i64 %16, 255
  %30 = getelementptr inbounds nuw %struct.job, ptr %12, i64 %29
  %31 = load ptr, ptr %30, align 8
  %32 = getelementptr inbounds nuw i8, ptr %30, i64 8
  %33 = load ptr, ptr %32, align 8
  call void %31(ptr noundef %33)
  %34 = add i64 %17, 2
  store atomic i64 %34, ptr %4 seq_cst, align 128
  %35 = load atomic i64, ptr %4 seq_cst, align 128
  %36 = lshr i64 %35, 1
  %37 = load atomic i64, ptr %0 seq_cst, align 128
  %38 = icmp slt i64 %36, %37
  %39 = and i64 %35, 1
  %40 = icmp eq i64 %39, 0
  %41 = and i1 %40, %38
  br i1 %41, label %42, label %64
42:
  %43 = load atomic i32, ptr %13 seq_cst, align 4
  %44 = icmp eq i32 %43, 0
  br i1 %44, label %64, label %45
45:
  store atomic i32 0, ptr %13 seq_cst, align 4
  %46 = call i32 @sem_post(ptr noundef nonnull %14)
  br label %64
47:
  %48 = call i32 @clock_gettime(i32 noundef 1, ptr noundef nonnull %3)
  %49 = load i64, ptr %3, align 8
  %50 = mul nsw i64 %49, 1000000000
  %51 = load i64, ptr %9, align 8
  %52 = add nsw i64 %50, %51
  %53 = icmp eq i64 %18, 0
  %54 = add nsw i64 %52, 200000
  %55 = select i1 %53, i64 %54, i64 %18
  %56 = icmp slt i64 %52, %55
  br i1 %56, label %64, label %57
57:
  store atomic i32 1, ptr %10 seq_cst, align 4
  %58 = load atomic i64, ptr %4 seq_cst, align 128
  %59 = icmp eq i64 %58, %17
  %60 = icmp ne i64 %21, 0
  %61 = and i1 %60, %59
  br i1 %61, label %62, label %64
62:
  %63 = call i32 @sem_wait(ptr noundef nonnull %11)
  br label %64
64:
  %65 = phi i64 [ 0, %28 ], [ %55, %47 ], [ 0, %42 ], [ 0, %45 ], [ 0, %57 ], [ 0, %62 ]
  %66 = load atomic i64, ptr %4 acquire, align 128
  %67 = lshr i64 %66, 1
  %68 = icmp samesign ugt i64 %67, %1
  br i1 %68, label %69, label %15
69:
  ret void
}
declare i32 @sem_wait(ptr noundef) local_unnamed_addr
define ptr @transform_interp_thread_reserve(ptr noundef %0, i64 noundef %1) local_unnamed_addr {
  %3 = load atomic i64, ptr %0 monotonic, align 128
  %4 = and i64 %3, 127
  %5 = icmp eq i64 %4, 0
  br i1 %5, label %6, label %8
6:
  %7 = add nsw i64 %3, -129
  tail call void @transform_interp_thread_wait(ptr noundef nonnull %0, i64 noundef %7)
  br label %8
8:
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 608
  %10 = and i64 %3, 255
  %11 = getelementptr inbounds nuw %struct.job, ptr %9, i64 %10
  %12 = getelementptr inbounds nuw i8, ptr %11, i64 16
  %13 = load i64, ptr %12, align 8
  %14 = icmp ugt i64 %1, %13
  %15 = getelementptr inbounds nuw i8, ptr %11, i64 8
  %16 = load ptr, ptr %15, align 8
  br i1 %14, label %17, label %19
17:
  %18 = tail call ptr @realloc(ptr noundef %16, i64 noundef %1)
  store ptr %18, ptr %15, align 8
  store i64 %1, ptr %12, align 8
  br label %19
19:
  %20 = phi ptr [ %18, %17 ], [ %16, %8 ]
  ret ptr %20
}
declare ptr @realloc(ptr noundef, i64 noundef) local_unnamed_addr
define i64 @transform_interp_thread_submit(ptr noundef %0, ptr noundef %1) local_unnamed_addr {
  %3 = alloca %struct.cpu_set_t, align 8
  %4 = load atomic i64, ptr %0 monotonic, align 128
  %5 = getelementptr inbounds nuw i8, ptr %0, i64 608
  %6 = and i64 %4, 255
  %7 = getelementptr inbounds nuw %struct.job, ptr %5, i64 %6
  %8 = getelementptr inbounds nuw i8, ptr %0, i64 272
  %9 = load atomic i32, ptr %8 monotonic, align 16
  %10 = icmp eq i32 %9, 0
  br i1 %10, label %14, label %11
11:
  %12 = getelementptr inbounds nuw i8, ptr %7, i64 8
  %13 = load ptr, ptr %12, align 8
  tail call void %1(ptr noundef %13)
  br label %44
14:
  store ptr %1, ptr %7, align 8
  %15 = tail call i32 @sched_getcpu()
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %17 = load i32, ptr %16, align 8
  %18 = icmp eq i32 %15, %17
  br i1 %18, label %36, label %19
19:
  store i32 %15, ptr %16, align 8
  %20 = getelementptr inbounds nuw i8, ptr %0, i64 6752
  %21 = load i64, ptr %20, align 32
  %22 = icmp eq i64 %21, 0
  %23 = icmp ugt i32 %15, 1023
  %24 = or i1 %23, %22
  br i1 %24, label %36, label %25
25:
  %26 = getelementptr inbounds nuw i8, ptr %0, i64 464
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(128) %3, ptr noundef nonnull align 16 dereferenceable(128) %26, i64 128, i1 false)
  %27 = zext nneg i32 %15 to i64
  %28 = and i64 %27, 63
  %29 = shl nuw i64 1, %28
  %30 = xor i64 %29, -1
  %31 = lshr i64 %27, 6
  %32 = getelementptr inbounds nuw i64, ptr %3, i64 %31
  %33 = load i64, ptr %32, align 8
  %34 = and i64 %33, %30
  store i64 %34, ptr %32, align 8
  %35 = call i32 @pthread_setaffinity_np(i64 noundef %21, i64 noundef 128, ptr noundef nonnull %3)
  br label %36
36:
  %37 = add nsw i64 %4, 1
  store atomic i64 %37, ptr %0 seq_cst, align 128
  %38 = getelementptr inbounds nuw i8, ptr %0, i64 256
  %39 = load atomic i32, ptr %38 seq_cst, align 128
  %40 = icmp eq i32 %39, 0
  br i1 %40, label %44, label %41
41:
  %42 = getelementptr inbounds nuw i8, ptr %0, i64 400
  store atomic i32 0, ptr %38 seq_cst, align 4
  %43 = call i32 @sem_post(ptr noundef nonnull %42)
  br label %44
44:
  %45 = phi i64 [ -1, %11 ], [ %4, %36 ], [ %4, %41 ]
  ret i64 %45
}
define void @transform_interp_thread_close(ptr noundef %0) local_unnamed_addr {
  %2 = load atomic i64, ptr %0 monotonic, align 128
  %3 = add nsw i64 %2, -1
  tail call void @transform_interp_thread_wait(ptr noundef nonnull %0, i64 noundef %3)
  %4 = getelementptr inbounds nuw i8, ptr %0, i64 392
  store atomic i32 0, ptr %4 release, align 8
  ret void
}
declare noalias ptr @aligned_alloc(i64 noundef, i64 noundef) local_unnamed_addr
declare ptr @memset(ptr noundef, i32 noundef, i64 noundef) local_unnamed_addr
declare i32 @sched_getaffinity(i32 noundef, i64 noundef, ptr noundef) local_unnamed_addr
declare i32 @fegetmode(ptr noundef) local_unnamed_addr
declare i32 @memcmp(ptr noundef, ptr noundef, i64 noundef) local_unnamed_addr
declare ptr @memcpy(ptr noundef, ptr noundef, i64 noundef) local_unnamed_addr
declare i32 @__sched_cpucount(i64 noundef, ptr noundef) local_unnamed_addr
declare i32 @sem_init(ptr noundef, i32 noundef, i32 noundef) local_unnamed_addr
declare i32 @sigfillset(ptr noundef) local_unnamed_addr
declare i32 @pthread_sigmask(i32 noundef, ptr noundef, ptr noundef) local_unnamed_addr
declare i32 @pthread_create(ptr noundef, ptr noundef, ptr noundef, ptr noundef) local_unnamed_addr
define internal noalias noundef nonnull ptr @serve(ptr noundef %0) {
  %2 = alloca %struct.timespec, align 8
  %3 = alloca %struct.timespec, align 8
  %4 = alloca %struct.timespec, align 8
  %5 = alloca %struct.timespec, align 8
  %6 = alloca %struct.timespec, align 8
  %7 = alloca %struct.timespec, align 8
  %8 = tail call i32 (i32, ...) @prctl(i32 noundef 15, ptr noundef nonnull @.str)
  %9 = getelementptr inbounds nuw i8, ptr %7, i64 8
  %10 = getelementptr inbounds nuw i8, ptr %6, i64 8
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 128
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 264
  %13 = getelementptr inbounds nuw i8, ptr %0, i64 592
  %14 = getelementptr inbounds nuw i8, ptr %0, i64 608
  %15 = getelementptr inbounds nuw i8, ptr %0, i64 260
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 432
  %17 = getelementptr inbounds nuw i8, ptr %4, i64 8
  %18 = getelementptr inbounds nuw i8, ptr %5, i64 8
  %19 = getelementptr inbounds nuw i8, ptr %3, i64 8
  %20 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %21 = getelementptr inbounds nuw i8, ptr %0, i64 256
  %22 = getelementptr inbounds nuw i8, ptr %0, i64 400
  br label %23
23:
  %24 = phi i64 [ -1, %1 ], [ %87, %116 ]
  %25 = phi i64 [ 100, %1 ], [ %117, %116 ]
  %26 = call i32 @clock_gettime(i32 noundef 1, ptr noundef nonnull %7)
  %27 = load i64, ptr %7, align 8
  %28 = mul nsw i64 %27, 1000000000
  %29 = load i64, ptr %9, align 8
  %30 = add nsw i64 %28, %29
  %31 = call i32 @clock_gettime(i32 noundef 3, ptr noundef nonnull %6)
  %32 = load i64, ptr %6, align 8
  %33 = load i64, ptr %10, align 8
  br label %34
34:
  %35 = phi i64 [ %67, %78 ], [ %24, %23 ]
  %36 = phi i64 [ %83, %78 ], [ %30, %23 ]
  br label %37
37:
  %38 = load atomic i64, ptr %11 acquire, align 128
  %39 = lshr i64 %38, 1
  %40 = load atomic i64, ptr %0 seq_cst, align 128
  %41 = icmp sge i64 %39, %40
  %42 = and i64 %38, 1
  %43 = icmp ne i64 %42, 0
  %44 = or i1 %43, %41
  br i1 %44, label %45, label %53
45:
  %46 = call i32 @clock_gettime(i32 noundef 1, ptr noundef nonnull %5)
  %47 = load i64, ptr %5, align 8
  %48 = mul nsw i64 %47, 1000000000
  %49 = load i64, ptr %18, align 8
  %50 = sub i64 %49, %36
  %51 = add i64 %50, %48
  %52 = icmp sgt i64 %51, 199999
  br i1 %52, label %86, label %60
53:
  %54 = load atomic i64, ptr %0 seq_cst, align 128
  %55 = icmp slt i64 %39, %54
  br i1 %55, label %56, label %60
56:
  %57 = or disjoint i64 %38, 1
  %58 = cmpxchg ptr %11, i64 %38, i64 %57 acquire monotonic, align 128
  %59 = extractvalue { i64, i1 } %58, 1
  br i1 %59, label %61, label %60
60:
  br label %37
61:
  %62 = load atomic i64, ptr %12 acquire, align 8
  %63 = icmp eq i64 %62, %35
  br i1 %63, label %66, label %64
64:
  %65 = call i32 @fesetmode(ptr noundef nonnull %13)
  br label %66
66:
  %67 = phi i64 [ %35, %61 ], [ %62, %64 ]
  %68 = and i64 %39, 255
  %69 = getelementptr inbounds nuw %struct.job, ptr %14, i64 %68
  %70 = load ptr, ptr %69, align 8
  %71 = getelementptr inbounds nuw i8, ptr %69, i64 8
  %72 = load ptr, ptr %71, align 8
  call void %70(ptr noundef %72)
  %73 = add i64 %38, 2
  store atomic i64 %73, ptr %11 seq_cst, align 128
  %74 = load atomic i32, ptr %15 seq_cst, align 4
  %75 = icmp eq i32 %74, 0
  br i1 %75, label %78, label %76
76:
  store atomic i32 0, ptr %15 seq_cst, align 4
  %77 = call i32 @sem_post(ptr noundef nonnull %16)
  br label %78
78:
  %79 = call i32 @clock_gettime(i32 noundef 1, ptr noundef nonnull %4)
  %80 = load i64, ptr %4, align 8
  %81 = mul nsw i64 %80, 1000000000
  %82 = load i64, ptr %17, align 8
  %83 = add nsw i64 %81, %82
  %84 = sub nsw i64 %83, %30
  %85 = icmp sgt i64 %84, 999999
  br i1 %85, label %86, label %34
86:
  %87 = phi i64 [ %35, %45 ], [ %67, %78 ]
  %88 = call i32 @clock_gettime(i32 noundef 1, ptr noundef nonnull %3)
  %89 = load i64, ptr %3, align 8
  %90 = mul nsw i64 %89, 1000000000
  %91 = load i64, ptr %19, align 8
  %92 = sub i64 %91, %30
  %93 = add i64 %92, %90
  %94 = call i32 @clock_gettime(i32 noundef 3, ptr noundef nonnull %2)
  %95 = load i64, ptr %2, align 8
  %96 = load i64, ptr %20, align 8
  %97 = sub i64 %32, %95
  %98 = mul i64 %97, 1000000000
  %99 = add i64 %93, %33
  %100 = sub i64 %99, %96
  %101 = add i64 %100, %98
  %102 = sdiv i64 %93, 4
  %103 = call range(i64 -9223372036854775, -9223372036854775808) i64 @llvm.smax.i64(i64 %102, i64 500000)
  %104 = icmp sgt i64 %101, %103
  br i1 %104, label %105, label %112
105:
  %106 = udiv i64 %101, 1000
  %107 = call range(i64 -9223372036854775, -9223372036854775808) i64 @llvm.smax.i64(i64 %25, i64 range(i64 -9223372036854775, 9223372036854776) %106)
  %108 = call i64 @llvm.umin.i64(i64 %107, i64 50000)
  %109 = trunc nuw nsw i64 %108 to i32
  %110 = call i32 @usleep(i32 noundef %109)
  %111 = shl nuw nsw i64 %108, 2
  br label %116
112:
  %113 = sdiv i64 %93, -125
  %114 = add i64 %113, %25
  %115 = call range(i64 -9223372036854775, -9223372036854775808) i64 @llvm.smax.i64(i64 %114, i64 100)
  br i1 %44, label %118, label %116
116:
  %117 = phi i64 [ %115, %112 ], [ %115, %128 ], [ %111, %105 ]
  br label %23
118:
  store atomic i32 1, ptr %21 seq_cst, align 128
  %119 = load atomic i64, ptr %11 seq_cst, align 128
  %120 = lshr i64 %119, 1
  %121 = load atomic i64, ptr %0 seq_cst, align 128
  %122 = icmp slt i64 %120, %121
  %123 = and i64 %119, 1
  %124 = icmp eq i64 %123, 0
  %125 = and i1 %124, %122
  br i1 %125, label %128, label %126
126:
  %127 = call i32 @sem_wait(ptr noundef nonnull %22)
  br label %128
128:
  store atomic i32 0, ptr %21 monotonic, align 128
  br label %116
}
declare i32 @prctl(i32 noundef, ...) local_unnamed_addr
declare i32 @usleep(i32 noundef) local_unnamed_addr
declare i32 @fesetmode(ptr noundef) local_unnamed_addr
declare i32 @sem_post(ptr noundef) local_unnamed_addr
declare i32 @clock_gettime(i32 noundef, ptr noundef) local_unnamed_addr
declare i32 @sched_getcpu() local_unnamed_addr
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg)
declare i32 @pthread_setaffinity_np(i64 noundef, i64 noundef, ptr noundef) local_unnamed_addr
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.umin.i64(i64, i64)
