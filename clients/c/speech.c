/* From a language model's reading of a line of talk to a deed. The engine makes the checks. */
#include "clients/c/calls.h"

AfSpeechTool *af_client_speech_tool(af_client *client, af_arena *arena, af_error *error)
{
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_SPEECH_TOOL;
    question.speech_tool = true;
    AfAnswer *answer = af_ask(client, &question, AF_DETAIL_UNSPECIFIED, arena, error);
    return answer ? answer->speech_tool : NULL;
}

static bool publish(af_client *client, AfDeed *deed, af_arena *arena, af_error *error)
{
    AfPublish batch = AF_PUBLISH__INIT;
    AfEvent *event = AF_APPEND(arena, &batch, events) = AF_NEW(arena, event);
    event->kind_case = AF_EVENT__KIND_ACT;
    event->act = deed;
    AfReply *reply = af_client_call(client, &AF_REQUEST_OF(PUBLISH, publish, &batch), arena, error);
    if (reply && reply->published->n_refusals)
        af_error_from_message(error, reply->published->refusals[0]->error);
    return reply && !reply->published->n_refusals;
}

AfDeed *af_client_report_speech(af_client *client, const char *arguments, const char *by,
                                const char *to, const char *const *seen_by, size_t seen_by_count,
                                af_arena *arena, af_error *error)
{
    AfSpeech speech = AF_SPEECH__INIT;
    speech.arguments = (char *)arguments;
    speech.by = (char *)by;
    speech.n_to = to != NULL;
    speech.to = (char **)&to;
    speech.n_seen_by = seen_by_count;
    speech.seen_by = (char **)seen_by;
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_SPEECH;
    question.speech = &speech;
    AfAnswer *answer = af_ask(client, &question, AF_DETAIL_UNSPECIFIED, arena, error);
    if (!answer)
        return NULL;
    return !*answer->speech->act || publish(client, answer->speech, arena, error) ? answer->speech
                                                                                  : NULL;
}
