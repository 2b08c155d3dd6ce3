target_sources(affect PRIVATE backup.c cluster.c comparison.c differences.c draft.c record.c
                              rehearsal.c replay.c roll_call.c status.c token.c)
