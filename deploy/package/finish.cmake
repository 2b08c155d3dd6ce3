# CPack runs this on the installed tree, to add what Debian wants and a prefix does not.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
configure_file(${CPACK_AFFECT_CHANGELOG} ${share}/doc/affectd/changelog COPYONLY
               NO_SOURCE_PERMISSIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/affectd
               COPYONLY NO_SOURCE_PERMISSIONS)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} ${share}/doc/affectd/changelog
                COMMAND_ERROR_IS_FATAL ANY)
# Folders are made with the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}
                COMMAND_ERROR_IS_FATAL ANY)
