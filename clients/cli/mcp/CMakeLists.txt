target_sources(affect PRIVATE arguments.c deeds.c mcp.c rpc.c scene.c tools.c)
