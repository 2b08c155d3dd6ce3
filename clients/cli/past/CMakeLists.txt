target_sources(affect PRIVATE history.c picture.c playback.c restore.c restored.c rewind.c save.c)
