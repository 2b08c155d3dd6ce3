# What `cmake --install` and the .deb hold, besides libaffect.
set(share ${CMAKE_INSTALL_DATADIR}/affectd)
set(built ${CMAKE_CURRENT_BINARY_DIR})

install(TARGETS affectd affect)
install(PROGRAMS play DESTINATION ${share})
install(DIRECTORY scenes DESTINATION ${share})
install(FILES prometheus/alerts.yaml DESTINATION ${share})
install(DIRECTORY ../proto/affect DESTINATION ${share}/proto)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md ${built}/copyright TYPE DOC)

foreach(program affect affectd)
  add_custom_command(
    OUTPUT ${program}.1
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/write $<TARGET_FILE:${program}> ${program}.1
    DEPENDS ${program} manual/write manual/roff.awk manual/${program}.roff)
  install(FILES ${built}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES completion.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()
add_custom_target(man_pages ALL DEPENDS affect.1 affectd.1)

# The notices come from the very copy of Chart.js that the daemon embeds.
file(READ ../LICENSE licence)
file(STRINGS ${CHART_JS} chart_notices REGEX "^ [*] [(]c[)] ")
list(TRANSFORM chart_notices REPLACE "^ [*]" "Copyright")
list(JOIN chart_notices "\n" chart_notices)
configure_file(copyright.in copyright @ONLY)

if(TARGET PkgConfig::SYSTEMD)
  set(readiness "Type=notify\nWatchdogSec=60")
else()
  set(readiness "Type=exec")
endif()
configure_file(systemd/install.cmake.in install-service.cmake @ONLY)
install(SCRIPT ${built}/install-service.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
# Debian requires an address, and the project has none. No mail goes to .invalid.
set(CPACK_PACKAGE_CONTACT "The affectd authors <nobody@affectd.invalid>"
    CACHE STRING "The .deb's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION
    "A game tells the daemon what happens, and asks how its characters feel, what
they remember and what they think of each player. This package holds the
daemon affectd, the command affect and the C library libaffect.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "init-system-helpers (>= 1.52), passwd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libjansson-dev, libprotobuf-c-dev, libsodium-dev, libssl-dev, libunistring-dev, libxxhash-dev, libyaml-dev, libzstd-dev, pkgconf")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA CONFIGURE_DEPENDS debian/*)
string(TIMESTAMP build_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
set(CPACK_AFFECT_CHANGELOG ${built}/changelog)
configure_file(package/changelog.in ${CPACK_AFFECT_CHANGELOG} @ONLY)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/package/finish.cmake)
include(CPack)
