#include "clients/cli/notice.h"

void af_blame_notice(const af_node *step, const AfNotice *notice, af_mistake *mistake)
{
    af_error error;
    af_error_set(&error, AF_CODE_INVALID, "%s", notice->message);
    for (size_t i = notice->n_path; i-- > 0;)
        af_error_prepend(&error, "%s", notice->path[i]);
    af_blame_step(step, &error, mistake);
}
