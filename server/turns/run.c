#include "server/turns/run.h"

void af_run_begin(af_host *host, af_call *call, int64_t wall_ms)
{
    call->job = (af_job){.world = host->world,
                         .request = call->request,
                         .client = call->client,
                         .vetoes = call->vetoes,
                         .wall_ms = wall_ms,
                         .arena = &call->arena};
}

bool af_run_job(af_call *call, int64_t budget)
{
    uint64_t start_ns = uv_hrtime();
    bool done = af_job_run(&call->job, budget);
    if (done && call->erases) /* It is framed later, when the world may have changed. */
        call->job.reply = *(AfReply *)af_arena_clone(&call->arena, &call->job.reply.base);
    else if (done && !call->job.stream)
        af_call_frame(call, &call->job.reply);
    call->spent_ns += uv_hrtime() - start_ns;
    return done;
}

af_pump_status af_run_pump(af_world *world, int64_t wall_ms, int64_t budget, uint64_t *spent_ns)
{
    uint64_t start_ns = uv_hrtime();
    af_pump_status status = af_world_pump(world, wall_ms, budget);
    *spent_ns += uv_hrtime() - start_ns;
    return status;
}
