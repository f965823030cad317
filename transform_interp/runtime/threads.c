/* Persistent threads for copies and parallel loops, shared by all kernels.
 *
 * Kernels use threads.ll, which `make threads` generates from this file, so users need no compiler.
 * That one file serves x86-64 and AArch64: use only what 64-bit Linux with glibc has alike on both.
 *
 * A channel is a queue of jobs and the worker thread that serves it. One caller owns it from `open`
 * to `close`. Its jobs run one at a time, in order, and a job's number is its ticket.
 *
 * A pipeline has the next tile copied while it computes on this one. Without the names' prefix:
 *
 *     channel = open();                    take a free channel; start its worker if it has none
 *     arguments = reserve(channel, 16);    get room for the copy's arguments, and write them there
 *     ticket = submit(channel, copy);      the worker can now call copy(arguments)
 *     compute(this_tile);
 *     wait(channel, ticket);               the next tile is complete, and visible to the caller
 *     close(channel);                      the channel and its worker are free for another kernel
 *
 * Two counters do the hand-over. In a new channel, that copy gets ticket 0, and they go:
 *
 *                                          submitted  progress
 *     the caller submits the copy              1         0
 *     the worker claims it                     1         1      odd, so a job is running
 *     the worker finishes it                   1         2      one job is done, so `wait` returns
 *
 * If `wait` still finds progress 0, the caller claims the copy and runs it, so nothing depends on
 * the worker being scheduled, or existing. A claim is a compare-and-swap: only one side gets it.
 *
 * A parallel loop on three threads opens two channels, and submits a third of the iterations to
 * each. The caller runs the remaining third. Closing both channels joins the threads, because
 * `close` waits for every job. The workers do not exit: they sleep until a later `submit`.
 */

#define _GNU_SOURCE
#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

enum {
    QUEUE_LENGTH = 256,
    CACHE_LINE = 128,
    SPIN_NS = 200000,      /* how long either side polls before it sleeps */
    PERIOD_NS = 1000000,   /* how often a busy worker checks whether it was preempted */
    TOLERATED_NS = 500000, /* losing less than this in a period does not count as preemption */
    MIN_BACKOFF_US = 100,
    MAX_BACKOFF_US = 50000,
};

struct job {
    void (*function)(void *);
    void *arguments;
    size_t capacity; /* of `arguments`, in bytes */
};

/* What the worker takes over from the caller: the CPUs that it may use, and how it rounds. */
struct settings {
    cpu_set_t cpus;
    union {
        femode_t float_mode;
        char room[16]; /* the size of femode_t depends on the architecture */
    };
};

/* What each side writes often has a cache line of its own. */
struct channel {
    _Atomic int64_t submitted;
    int caller_cpu; /* -1 if the worker's affinity is yet to be set */

    alignas(CACHE_LINE) _Atomic uint64_t progress; /* twice the jobs done, plus 1 while one runs */

    alignas(CACHE_LINE) atomic_int worker_asleep;
    atomic_int caller_asleep;
    _Atomic int64_t settings_version;
    atomic_int single_cpu; /* the caller may use only one CPU, so a worker would not help */

    alignas(CACHE_LINE) struct channel *next;
    atomic_int in_use;
    pid_t worker_process;
    sem_t worker_wakeup, caller_wakeup;
    struct settings settings;
    struct job jobs[QUEUE_LENGTH];
    pthread_t worker; /* or 0 */
};

/* Channels are never freed, so the list needs no lock, and a fork cannot catch it half changed. */
static struct channel *_Atomic channels;

/* ---- Both sides */

static int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }
static int64_t jobs_done(uint64_t progress) { return progress / 2; }
static bool is_running(uint64_t progress) { return progress % 2; }

static struct job *job_of(struct channel *channel, uint64_t ticket) {
    return &channel->jobs[ticket % QUEUE_LENGTH];
}

static int64_t nanoseconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

/* A side sets its flag, looks at the counters once more, and only then sleeps. The other changes a
 * counter and then calls this. All four accesses are sequentially consistent, so at least one side
 * sees what the other wrote, and no wake-up is lost. */
static void wake(atomic_int *asleep, sem_t *wakeup) {
    if (atomic_load(asleep)) {
        atomic_store(asleep, 0);
        sem_post(wakeup);
    }
}

/* Whether a job is queued, and none is running. */
static bool is_ready(struct channel *channel, uint64_t progress) {
    return jobs_done(progress) < atomic_load(&channel->submitted) && !is_running(progress);
}

static bool has_job(struct channel *channel) {
    return is_ready(channel, atomic_load(&channel->progress));
}

static bool claim_job(struct channel *channel, uint64_t progress) {
    return is_ready(channel, progress) &&
           atomic_compare_exchange_strong_explicit(&channel->progress, &progress, progress + 1,
                                                   memory_order_acquire, memory_order_relaxed);
}

/* `progress` is the value from before the claim. */
static void run_job(struct channel *channel, uint64_t progress) {
    struct job *job = job_of(channel, jobs_done(progress));
    job->function(job->arguments);
    atomic_store(&channel->progress, progress + 2);
}

/* ---- The worker's side */

static void adopt_float_mode(struct channel *channel, int64_t *version_seen) {
    int64_t version = atomic_load_explicit(&channel->settings_version, memory_order_acquire);
    if (version != *version_seen) {
        *version_seen = version;
        fesetmode(&channel->settings.float_mode);
    }
}

/* Runs jobs until the period is over, or none has come for SPIN_NS. Returns true if none has. */
static bool work_until_idle(struct channel *channel, int64_t began, int64_t *version_seen) {
    for (int64_t last_job = began;;) {
        uint64_t progress = atomic_load_explicit(&channel->progress, memory_order_acquire);
        if (!is_ready(channel, progress)) {
            if (nanoseconds(CLOCK_MONOTONIC) - last_job >= SPIN_NS) return true;
        } else if (claim_job(channel, progress)) {
            adopt_float_mode(channel, version_seen);
            run_job(channel, progress);
            wake(&channel->caller_asleep, &channel->caller_wakeup);
            last_job = nanoseconds(CLOCK_MONOTONIC);
            if (last_job - began >= PERIOD_NS) return false;
        }
    }
}

/* A worker that is preempted in the middle of a job holds the caller up. So one that has to share
 * a core backs off for a while, in which the caller runs the jobs and does not wake it. */
static void *serve(void *argument) {
    struct channel *channel = argument;
    int64_t version_seen = -1, backoff_us = MIN_BACKOFF_US;
    prctl(PR_SET_NAME, "ti-help");
    for (;;) {
        int64_t began = nanoseconds(CLOCK_MONOTONIC);
        int64_t ran_before = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        bool idle = work_until_idle(channel, began, &version_seen);
        int64_t elapsed = nanoseconds(CLOCK_MONOTONIC) - began;
        int64_t lost = elapsed - (nanoseconds(CLOCK_THREAD_CPUTIME_ID) - ran_before);
        if (lost > max(elapsed / 4, TOLERATED_NS)) {
            backoff_us = min(max(backoff_us, lost / 1000), MAX_BACKOFF_US);
            usleep(backoff_us);
            backoff_us *= 4;
            continue;
        }
        /* Each undisturbed microsecond takes 8 off the next backoff. */
        backoff_us = max(backoff_us - elapsed / (1000 / 8), MIN_BACKOFF_US);
        if (idle) {
            atomic_store(&channel->worker_asleep, 1);
            if (!has_job(channel)) sem_wait(&channel->worker_wakeup);
            atomic_store_explicit(&channel->worker_asleep, 0, memory_order_relaxed);
        }
    }
}

/* ---- The caller's side */

static struct channel *claim_channel(void) {
    struct channel *channel = atomic_load_explicit(&channels, memory_order_acquire);
    for (; channel; channel = channel->next) {
        int unused = 0;
        if (atomic_compare_exchange_strong_explicit(&channel->in_use, &unused, 1,
                                                    memory_order_acquire, memory_order_relaxed))
            return channel;
    }
    channel = aligned_alloc(CACHE_LINE, sizeof *channel);
    memset(channel, 0, sizeof *channel);
    atomic_init(&channel->in_use, 1);
    for (;;) {
        struct channel *head = atomic_load_explicit(&channels, memory_order_acquire);
        channel->next = head;
        if (atomic_compare_exchange_strong_explicit(&channels, &head, channel, memory_order_release,
                                                    memory_order_relaxed))
            return channel;
    }
}

static void record_settings(struct channel *channel) {
    struct settings now;
    memset(&now, 0, sizeof now);
    sched_getaffinity(0, sizeof now.cpus, &now.cpus);
    fegetmode(&now.float_mode);
    if (memcmp(&now, &channel->settings, sizeof now) == 0) return;
    memcpy(&channel->settings, &now, sizeof now);
    channel->caller_cpu = -1;
    atomic_fetch_add_explicit(&channel->settings_version, 1, memory_order_release);
    atomic_store_explicit(&channel->single_cpu, CPU_COUNT(&now.cpus) == 1, memory_order_relaxed);
}

/* If no thread can be started, the caller runs every job. */
static void start_worker(struct channel *channel) {
    sigset_t all, before;
    channel->caller_cpu = -1;
    atomic_store_explicit(&channel->worker_asleep, 0, memory_order_relaxed);
    sem_init(&channel->worker_wakeup, 0, 0);
    sem_init(&channel->caller_wakeup, 0, 0);
    sigfillset(&all); /* the worker inherits this mask, and leaves signals to the user's threads */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&channel->worker, NULL, serve, channel) != 0) channel->worker = 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* The worker may use the caller's CPUs except the one it is on, where Linux would often wake it. */
static void keep_worker_away(struct channel *channel) {
    int cpu = sched_getcpu();
    if (cpu == channel->caller_cpu) return;
    channel->caller_cpu = cpu;
    if (!channel->worker || cpu < 0 || cpu >= CPU_SETSIZE) return;
    cpu_set_t others = channel->settings.cpus;
    CPU_CLR(cpu, &others);
    pthread_setaffinity_np(channel->worker, sizeof others, &others);
}

struct channel *transform_interp_thread_open(void) {
    struct channel *channel = claim_channel();
    record_settings(channel);
    pid_t process = getpid(); /* after a fork, the channel's worker is gone */
    bool single_cpu = atomic_load_explicit(&channel->single_cpu, memory_order_relaxed);
    if (channel->worker_process != process && !single_cpu) {
        channel->worker_process = process;
        start_worker(channel);
    }
    return channel;
}

/* Returns when the job with this ticket is done, and so is every job before it. */
void transform_interp_thread_wait(struct channel *channel, int64_t ticket) {
    for (int64_t deadline = 0;;) {
        uint64_t progress = atomic_load_explicit(&channel->progress, memory_order_acquire);
        if (jobs_done(progress) > ticket) return;
        if (claim_job(channel, progress)) {
            run_job(channel, progress);
            if (has_job(channel)) wake(&channel->worker_asleep, &channel->worker_wakeup);
        } else {
            int64_t now = nanoseconds(CLOCK_MONOTONIC);
            if (!deadline) deadline = now + SPIN_NS;
            if (now < deadline) continue;
            atomic_store(&channel->caller_asleep, 1);
            if (atomic_load(&channel->progress) == progress && is_running(progress))
                sem_wait(&channel->caller_wakeup);
        }
        deadline = 0;
    }
}

/* Returns room for the arguments of the next job. */
void *transform_interp_thread_reserve(struct channel *channel, size_t bytes) {
    int64_t ticket = atomic_load_explicit(&channel->submitted, memory_order_relaxed);
    /* On entering either half of the queue, wait for the jobs that last used that half. */
    if (ticket % (QUEUE_LENGTH / 2) == 0)
        transform_interp_thread_wait(channel, ticket - QUEUE_LENGTH / 2 - 1);
    struct job *job = job_of(channel, ticket);
    if (bytes > job->capacity) {
        job->arguments = realloc(job->arguments, bytes);
        job->capacity = bytes;
    }
    return job->arguments;
}

/* Queues a call of `function` on what `reserve` returned, and returns its ticket. */
int64_t transform_interp_thread_submit(struct channel *channel, void (*function)(void *)) {
    int64_t ticket = atomic_load_explicit(&channel->submitted, memory_order_relaxed);
    struct job *job = job_of(channel, ticket);
    if (atomic_load_explicit(&channel->single_cpu, memory_order_relaxed)) {
        function(job->arguments);
        return -1; /* a wait for this ticket returns at once */
    }
    job->function = function;
    keep_worker_away(channel);
    atomic_store(&channel->submitted, ticket + 1);
    wake(&channel->worker_asleep, &channel->worker_wakeup);
    return ticket;
}

void transform_interp_thread_close(struct channel *channel) {
    int64_t submitted = atomic_load_explicit(&channel->submitted, memory_order_relaxed);
    transform_interp_thread_wait(channel, submitted - 1);
    atomic_store_explicit(&channel->in_use, 0, memory_order_release);
}
