/* The blocking calls and the short ways to common requests, all built on submit and poll. */
#include "clients/c/calls.h"

#include "clients/c/follow.h"
#include "clients/c/listings.h"

bool af_client_tag(af_client *client, const char *to, AfTag tag, float intensity, const char *by,
                   const char *cause, af_error *error)
{
    AfTagged tagged = AF_TAGGED__INIT;
    tagged.n_to = tagged.n_tags = 1;
    tagged.to = (char **)&to;
    tagged.tags = &tag;
    tagged.has_intensity_case = AF_TAGGED__HAS_INTENSITY_INTENSITY;
    tagged.intensity = intensity;
    tagged.by = (char *)by;
    tagged.cause = (char *)cause;
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_TAG;
    event.tag = &tagged;
    return af_client_queue(client, &event, error);
}

af_deed_def af_deed_def_of(const char *act, const char *by, const char *to)
{
    return (af_deed_def){.act = act, .by = by, .to = to, .intensity = 1};
}

bool af_client_deed(af_client *client, const af_deed_def *deed, af_error *error)
{
    AfDeed message = AF_DEED__INIT;
    message.act = (char *)deed->act;
    message.by = (char *)deed->by;
    message.n_to = deed->to != NULL;
    message.to = (char **)&deed->to;
    message.n_seen_by = deed->seen_by_count;
    message.seen_by = (char **)deed->seen_by;
    if (deed->intensity != 1)
        message.has_intensity_case = AF_DEED__HAS_INTENSITY_INTENSITY;
    message.intensity = deed->intensity;
    message.id = (char *)deed->id;
    message.on_behalf_of = (char *)deed->on_behalf_of;
    message.accident = deed->accident;
    message.hidden = deed->hidden;
    message.alleged = deed->alleged;
    message.n_also_by = deed->also_by_count;
    message.also_by = (char **)deed->also_by;
    message.with = (char *)deed->with;
    message.at = (char *)deed->at;
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_ACT;
    event.act = &message;
    return af_client_queue(client, &event, error);
}

bool af_client_act(af_client *client, const char *act, const char *by, const char *to,
                   const char *const *seen_by, size_t seen_by_count, af_error *error)
{
    af_deed_def deed = af_deed_def_of(act, by, to);
    deed.seen_by = seen_by;
    deed.seen_by_count = seen_by_count;
    return af_client_deed(client, &deed, error);
}

uint64_t af_client_subscribe(af_client *client, const char *who, af_reply_fn *on_update,
                             void *context, af_error *error)
{
    AfSubscribe subscribe = AF_SUBSCRIBE__INIT;
    subscribe.n_who = who != NULL;
    subscribe.who = (char **)&who;
    return af_client_submit(client, &AF_REQUEST_OF(SUBSCRIBE, subscribe, &subscribe), on_update,
                            context, error);
}

uint64_t af_client_watch(af_client *client, const char *expression, af_reply_fn *on_fired,
                         void *context, af_error *error)
{
    AfWatch watch = AF_WATCH__INIT;
    watch.expression = (char *)expression;
    return af_client_submit(client, &AF_REQUEST_OF(WATCH, watch, &watch), on_fired, context, error);
}

uint64_t af_client_overhear(af_client *client, const char *who, af_reply_fn *on_overheard,
                            void *context, af_error *error)
{
    AfOverhear overhear = AF_OVERHEAR__INIT;
    overhear.n_who = who != NULL;
    overhear.who = (char **)&who;
    return af_client_submit(client, &AF_REQUEST_OF(OVERHEAR, overhear, &overhear), on_overheard,
                            context, error);
}

static bool check_may_block(const af_client *client, af_error *error)
{
    return !client->busy ||
           af_fail(error, AF_CODE_INVALID, "a callback cannot block; use af_client_submit there");
}

bool af_client_connect(af_client *client, af_error *error)
{
    if (!check_may_block(client, error))
        return false;
    const af_lane *common = client->queue.lanes.common;
    for (uint64_t losses = client->losses; !common->node && !af_is_local(client);) {
        if (common->awaited) {
            af_client_poll(client, -1);
        } else if (client->losses > losses && (client->failure.code == AF_CODE_DENIED ||
                                               af_contact_likeliest(client)->loss > losses)) {
            *error = client->failure;
            return false;
        } else {
            client->failure.code = AF_CODE_UNSPECIFIED;
            af_follow_reach_out(client);
        }
    }
    return true;
}

bool af_client_flush(af_client *client, int timeout_ms)
{
    int64_t end_ms = af_steady_ms() + timeout_ms;
    for (int left_ms = timeout_ms; af_client_unanswered(client);) {
        af_client_poll(client, left_ms);
        if (timeout_ms >= 0 && (left_ms = (int)(end_ms - af_steady_ms())) <= 0)
            break;
    }
    return !af_client_unanswered(client);
}

typedef struct {
    af_arena *arena;
    AfReply *reply;
} awaited;

static void keep_reply(void *context, const AfReply *reply)
{
    awaited *call = context;
    call->reply = af_arena_clone(call->arena, &reply->base);
}

AfReply *af_client_call(af_client *client, const AfRequest *request, af_arena *arena,
                        af_error *error)
{
    if (af_is_stream(request->kind_case)) {
        af_error_set(error, AF_CODE_INVALID, "a stream has many replies; use af_client_submit");
        return NULL;
    }
    if (!check_may_block(client, error))
        return NULL;
    awaited call = {arena, NULL};
    while (!af_client_submit(client, request, keep_reply, &call, error)) {
        if (error->code != AF_CODE_UNAVAILABLE)
            return NULL;
        af_client_poll(client, -1); /* The queue is full. */
    }
    while (!call.reply)
        af_client_poll(client, -1);
    if (call.reply->kind_case != AF_REPLY__KIND_ERROR)
        return call.reply;
    af_error_from_message(error, call.reply->error);
    return NULL;
}

AfAnswer *af_ask(af_client *client, AfQuestion *question, AfDetail detail, af_arena *arena,
                 af_error *error)
{
    AfQuery query = AF_QUERY__INIT;
    query.n_questions = 1;
    query.questions = &question;
    query.detail = detail;
    AfReply *reply = af_client_call(client, &AF_REQUEST_OF(QUERY, query, &query), arena, error);
    if (!reply)
        return NULL;
    if (reply->kind_case != AF_REPLY__KIND_ANSWERS || reply->answers->n_answers != 1) {
        af_error_set(error, AF_CODE_PROTOCOL, "the daemon's reply holds no answer");
        return NULL;
    }
    AfAnswer *answer = reply->answers->answers[0];
    if (answer->kind_case != AF_ANSWER__KIND_ERROR)
        return answer;
    af_error_from_message(error, answer->error);
    return NULL;
}

AfValue *af_client_eval(af_client *client, const char *expression, af_arena *arena, af_error *error)
{
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_EXPRESSION;
    question.expression = (char *)expression;
    AfAnswer *answer = af_ask(client, &question, AF_DETAIL_UNSPECIFIED, arena, error);
    return answer ? answer->value : NULL;
}

AfCharacterState *af_client_state(af_client *client, const char *who, const char *toward,
                                  AfDetail detail, af_arena *arena, af_error *error)
{
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_WHO;
    question.who = (char *)who;
    question.toward = (char *)toward;
    AfAnswer *answer = af_ask(client, &question, detail, arena, error);
    return answer ? answer->state : NULL;
}

bool af_client_opinion(af_client *client, const char *who, const char *of, float *opinion,
                       af_error *error)
{
    if (!of || !*of)
        return af_fail(error, AF_CODE_INVALID, "an opinion is of someone; give a name");
    af_arena arena = {0};
    AfCharacterState *state = af_client_state(client, who, of, AF_DETAIL_BRIEF, &arena, error);
    if (state)
        *opinion = state->opinion;
    af_arena_free(&arena);
    return state;
}

AfWhy *af_client_why(af_client *client, const char *who, const char *of, af_arena *arena,
                     af_error *error)
{
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_WHY;
    question.why = (char *)who;
    question.toward = (char *)of;
    AfAnswer *answer = af_ask(client, &question, AF_DETAIL_UNSPECIFIED, arena, error);
    return answer ? answer->why : NULL;
}

AfMemories *af_client_memories(af_client *client, const char *who, const char *about,
                               const char *act, af_arena *arena, af_error *error)
{
    AfMemoryFilter filter = AF_MEMORY_FILTER__INIT;
    filter.who = (char *)who;
    filter.about = (char *)about;
    filter.act = (char *)act;
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_MEMORIES;
    question.memories = &filter;
    AfAnswer *answer = af_ask(client, &question, AF_DETAIL_UNSPECIFIED, arena, error);
    return answer ? answer->memories : NULL;
}

AfListing *af_client_list(af_client *client, const AfList *list, af_arena *arena, af_error *error)
{
    AfListing *all = AF_NEW(arena, listing);
    AfList page = *list;
    AfMoment at = af_moment_copy(&client->queue.at);
    AfRequest request = AF_REQUEST_OF(LIST, list, &page);
    request.at = &at;
    do {
        AfReply *reply = af_client_call(client, &request, arena, error);
        if (!reply)
            return NULL;
        if (at.kind_case == AF_MOMENT__KIND_AGO_MS) { /* It would move on with the clock. */
            at.kind_case = AF_MOMENT__KIND_TIME_MS;
            at.time_ms = reply->listing->time_ms;
        }
        af_listing_add(all, reply->listing, arena);
        page.cursor = reply->listing->cursor;
    } while (page.cursor);
    af_listing_sum_groups(all);
    return all;
}

AfListing *af_client_outputs(af_client *client, const char *group, const char *toward,
                             const char *const *outputs, size_t output_count, af_arena *arena,
                             af_error *error)
{
    AfList list = AF_LIST__INIT;
    list.group = (char *)group;
    list.toward = (char *)toward;
    list.n_outputs = output_count;
    list.outputs = (char **)outputs;
    list.detail = AF_DETAIL_BRIEF;
    list.limit = AF_BATCH_MAX;
    return af_client_list(client, &list, arena, error);
}
