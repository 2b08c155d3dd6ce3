#include "clients/cli/sender.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>
#include <utlist.h>

#include "clients/cli/erase.h"
#include "clients/cli/notice.h"
#include "proto/forms/json.h"
#include "proto/forms/yaml.h"

enum { BATCH_EVENTS = 1024, BATCH_BYTES = 256 << 10, BATCHES_IN_FLIGHT = 8 };

/* One text, kept until all its events are answered: a refusal points into its tree. */
typedef struct source {
    af_text_origin origin;
    af_arena tree;
    uint64_t awaited; /* Its unanswered events, and one more while it is being read. */
    uint64_t mistakes;
    af_mistake *first_mistake;
    uint64_t notices;
    af_mistake *first_notice;
    struct source *prev, *next;
} source;

typedef struct {
    source *source;
    const af_node *step;
} event_source;

typedef struct {
    af_sender *sender;
    af_arena arena;
    AfPublish publish;
    AF_ARRAY(event_source) sources;
    size_t bytes;
} batch;

struct af_sender {
    af_client *client;
    source *sources; /* Oldest first. */
    batch filling;
    uint64_t applied, refused, unreadable, noticed, unlisted;
    bool stopped;
    json_t *told; /* For the summary; NULL where sentences are printed. */
    uint64_t told_omitted;
    af_erasure erasure;
};

af_sender *af_sender_open(af_client *client, bool json)
{
    af_sender *sender = af_alloc(sizeof *sender);
    sender->client = client;
    sender->told = json ? json_array() : NULL;
    sender->filling = (batch){.sender = sender, .publish = AF_PUBLISH__INIT};
    return sender;
}

bool af_sender_stopped(const af_sender *sender)
{
    return sender->stopped;
}

static void note_mistake(source *text, const af_mistake *mistake)
{
    if (!text->mistakes++)
        text->first_mistake = af_arena_copy(&text->tree, mistake, sizeof *mistake);
}

static void report(source *text, af_place place, const char *message)
{
    uint32_t column = AF_GREATER(place.column, 1);
    if (text->origin.from_stdin)
        af_cli_line(stderr, "stdin:%" PRIu64 ":%u: %s", text->origin.number, column, message);
    else if (place.line > 1)
        af_cli_fail("step %" PRIu64 ", line %u, column %u: %s", text->origin.number, place.line,
                    column, message);
    else
        af_cli_fail("step %" PRIu64 ", column %u: %s", text->origin.number, column, message);
}

static void report_first(source *text, const af_mistake *first, uint64_t count, const char *prefix,
                         const char *others)
{
    if (!count)
        return;
    const char *more = count > 1 ? af_arena_printf(&text->tree, " (and %" PRIu64 " more %s here)",
                                                   count - 1, others)
                                 : "";
    report(text, first->place, af_arena_printf(&text->tree, "%s%s%s", prefix, first->text, more));
}

static void retire_sources(af_sender *sender)
{
    source *text, *newer;
    DL_FOREACH_SAFE (sender->sources, text, newer) {
        if (text->awaited)
            return;
        report_first(text, text->first_mistake, text->mistakes, "", "refused");
        report_first(text, text->first_notice, text->notices, "notice: ", "noticed");
        DL_DELETE(sender->sources, text);
        af_arena_free(&text->tree);
        free(text);
    }
}

static void release(batch *sent)
{
    AF_EACH (event, &sent->sources)
        event->source->awaited--;
    retire_sources(sent->sender);
    af_arena_free(&sent->arena);
    free(sent->sources.items);
    free(sent);
}

static void stop(const batch *failed, const char *reason)
{
    af_text_origin origin = failed->sources.items[0].source->origin;
    if (!failed->sender->stopped)
        af_cli_fail("%s (stopped at %s %" PRIu64 ")", reason, origin.from_stdin ? "line" : "step",
                    origin.number);
    failed->sender->stopped = true;
}

static void note_refusal(const batch *sent, const AfRefusal *refusal)
{
    const event_source *event = &sent->sources.items[refusal->event];
    af_mistake mistake;
    if (!event->source->mistakes) {
        af_error error;
        af_error_from_message(&error, refusal->error);
        af_blame_step(event->step, &error, &mistake);
    }
    note_mistake(event->source, &mistake);
}

static void note_notices(const batch *sent, const AfPublished *published)
{
    sent->sender->noticed += published->n_notices + published->notices_omitted;
    sent->sender->unlisted += published->notices_omitted;
    for (size_t i = 0; i < published->n_notices; i++) {
        const event_source *event = &sent->sources.items[published->notices[i]->event];
        source *text = event->source;
        if (text->notices++)
            continue;
        text->first_notice = af_arena_alloc(&text->tree, sizeof(af_mistake));
        af_blame_notice(event->step, published->notices[i], text->first_notice);
    }
}

static void note_told(af_sender *sender, const AfPublished *published)
{
    sender->told_omitted += published->told_omitted;
    for (size_t i = 0; i < published->n_told; i++) {
        AfTold told = *published->told[i];
        told.event = 0; /* The batches are ours, and mean nothing to the user. */
        if (sender->told)
            json_array_append_new(sender->told, af_message_json(&told.base));
        else
            af_cli_line(stdout, "%s", told.text);
    }
    if (published->n_told)
        fflush(stdout);
}

static void on_reply(void *context, const AfReply *reply)
{
    batch *sent = context;
    if (reply->kind_case == AF_REPLY__KIND_PUBLISHED) {
        sent->sender->applied += reply->published->applied;
        af_erasure_add(&sent->sender->erasure, reply->published);
        sent->sender->refused += reply->published->n_refusals;
        for (size_t i = 0; i < reply->published->n_refusals; i++)
            note_refusal(sent, reply->published->refusals[i]);
        note_notices(sent, reply->published);
        note_told(sent->sender, reply->published);
    } else {
        stop(sent, reply->error->message);
    }
    release(sent);
}

void af_sender_flush(af_sender *sender)
{
    if (!sender->filling.sources.count)
        return;
    batch *full = af_copy(&sender->filling, sizeof *full);
    sender->filling = (batch){.sender = sender, .publish = AF_PUBLISH__INIT};
    while (af_client_unanswered(sender->client) >= BATCHES_IN_FLIGHT)
        af_client_poll(sender->client, -1);

    AfRequest request = AF_REQUEST_OF(PUBLISH, publish, &full->publish);
    af_error error;
    while (!sender->stopped) {
        if (af_client_submit(sender->client, &request, on_reply, full, &error)) {
            af_client_poll(sender->client, 0);
            return;
        }
        if (error.code == AF_CODE_UNAVAILABLE) /* Huge steps have filled the queue. */
            af_client_poll(sender->client, -1);
        else
            stop(full, error.text);
    }
    release(full);
}

static bool add_event(void *context, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    af_sender *sender = context;
    batch *filling = &sender->filling;
    source *text = sender->sources->prev;
    text->awaited++;
    AF_PUSH(&filling->sources) = (event_source){text, step->node};
    AF_APPEND(&filling->arena, &filling->publish, events) = step->event;
    filling->bytes += af_event__get_packed_size(step->event);
    if (filling->sources.count == BATCH_EVENTS || filling->bytes >= BATCH_BYTES)
        af_sender_flush(sender);
    return !sender->stopped;
}

static source *begin_source(af_sender *sender, af_text_origin origin)
{
    source *text = af_alloc(sizeof *text);
    text->origin = origin;
    text->awaited = 1;
    DL_APPEND(sender->sources, text);
    return text;
}

/* `mistake` is NULL if it was read well. */
static void end_source(af_sender *sender, source *text, const af_mistake *mistake)
{
    if (mistake) {
        note_mistake(text, mistake);
        sender->unreadable++;
    }
    text->awaited--;
    retire_sources(sender);
}

static bool walk_documents(const af_walk *walk, const af_node *documents, af_mistake *mistake)
{
    for (size_t i = 0; i < documents->count; i++)
        if (!af_walk_steps(walk, documents->items[i], mistake))
            return false;
    return true;
}

static bool is_one_step(const af_node *documents)
{
    return documents->count == 1 && documents->items[0]->kind == AF_NODE_MAP &&
           !af_node_get(documents->items[0], "steps");
}

/* Several steps are checked first, so that a block with a mistake in it sends nothing. */
static bool read_source(af_sender *sender, source *text, const char *bytes, size_t size,
                        af_mistake *mistake)
{
    af_node *documents = af_yaml_read(&text->tree, bytes, size, mistake);
    /* libyaml puts the end of the text on a line of its own. */
    if (!documents && mistake->place.line > 1 && !memchr(bytes, '\n', size))
        return af_mistaken(mistake, ((af_place){1, u8_mbsnlen((const uint8_t *)bytes, size) + 1}),
                           "the step ends too soon; close its brackets and quotes on this line");
    if (!documents && !memchr(bytes, '\n', size) && !memchr(bytes, '{', size) &&
        strstr(mistake->text, "mapping values"))
        return af_mistaken(mistake, mistake->place,
                           "a step with several keys needs braces, as in {act: greet, by: ann}");
    if (documents && !documents->count && !text->origin.from_stdin)
        return af_mistaken(mistake, ((af_place){1, 1}), "expected a step, such as {wait: 10s}");
    af_walk check = {.arena = &text->tree, .once = true};
    af_walk send = {.arena = &sender->filling.arena, .visit = add_event, .context = sender};
    return documents && (is_one_step(documents) || walk_documents(&check, documents, mistake)) &&
           (walk_documents(&send, documents, mistake) || sender->stopped);
}

void af_sender_add(af_sender *sender, af_text_origin origin, const char *text, size_t size)
{
    source *added = begin_source(sender, origin);
    af_mistake mistake;
    end_source(sender, added, read_source(sender, added, text, size, &mistake) ? NULL : &mistake);
}

void af_sender_reject(af_sender *sender, af_text_origin origin, const char *reason)
{
    af_mistake mistake;
    af_mistake_set(&mistake, (af_place){1, 1}, "%s", reason);
    end_source(sender, begin_source(sender, origin), &mistake);
}

int af_sender_finish(af_sender *sender)
{
    bool json = sender->told;
    af_sender_flush(sender);
    af_client_flush(sender->client, -1);
    if (sender->unlisted)
        af_cli_fail("notice: %" PRIu64 " more are not shown", sender->unlisted);
    if (sender->told_omitted)
        af_cli_fail("notice: %" PRIu64 " more tellings are not shown", sender->told_omitted);
    json_t *summary =
        json ? json_pack("{sIsIsIsbso*}", "applied", (json_int_t)sender->applied, "refused",
                         (json_int_t)sender->refused, "unreadable", (json_int_t)sender->unreadable,
                         "stopped", sender->stopped, "notices",
                         sender->noticed ? json_integer((json_int_t)sender->noticed) : NULL)
             : NULL;
    if (json_array_size(sender->told))
        json_object_set(summary, "told", sender->told);
    json_decref(sender->told);
    bool ok = af_erasure_report(sender->client, &sender->erasure, summary) && !sender->refused &&
              !sender->unreadable && !sender->stopped;
    if (summary)
        af_cli_json_take(summary);
    af_arena_free(&sender->filling.arena);
    free(sender);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}
