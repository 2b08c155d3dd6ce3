# Compiles what libaffect and the command use of their libraries, from the sources in SOURCES.
# The libraries' own builds take minutes, most of it in configure scripts.
cmake_minimum_required(VERSION 3.20)
project(dependencies LANGUAGES C)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-w -ffunction-sections -fdata-sections)
add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
set(made ${CMAKE_BINARY_DIR}/include)
include_directories(${made} ${CMAKE_BINARY_DIR}/private)

# library(NAME FOLDER [PKG_CONFIG name] C pattern... HEADERS pattern... [INCLUDE folder...]
#         [DEFINE macro...]). The paths start from FOLDER.
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" PKG_CONFIG "C;HEADERS;INCLUDE;DEFINE")
  foreach(paths arg_C arg_HEADERS arg_INCLUDE)
    list(TRANSFORM ${paths} PREPEND ${SOURCES}/${folder}/)
  endforeach()
  list(TRANSFORM arg_C APPEND .c)
  file(GLOB files ${arg_C})
  file(GLOB headers ${arg_HEADERS})
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PRIVATE ${arg_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  install(TARGETS ${name} DESTINATION lib)
  file(COPY ${headers} DESTINATION ${made})
  if(arg_PKG_CONFIG)
    file(CONFIGURE OUTPUT pkgconfig/${arg_PKG_CONFIG}.pc @ONLY CONTENT [[
prefix=${pcfiledir}/../..
Name: @name@
Description: Built for libaffect
Version: 1
Cflags: -I${prefix}/include
Libs: -L${prefix}/lib -l@name@
]])
  endif()
endfunction()

library(protobuf-c protobuf-c PKG_CONFIG libprotobuf-c C protobuf-c/protobuf-c)
file(COPY ${SOURCES}/protobuf-c/protobuf-c/protobuf-c.h DESTINATION ${made}/protobuf-c)

file(COPY ${SOURCES}/uthash/src/uthash.h ${SOURCES}/uthash/src/utlist.h DESTINATION ${made})

library(xxhash xxhash PKG_CONFIG libxxhash C xxhash HEADERS xxhash.h)

# Level 1 is all that saves use, so nothing of the slower levels is worth optimising.
library(zstd libzstd/lib PKG_CONFIG libzstd C common/* compress/* decompress/* HEADERS zstd*.h
        DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_TRACE=0)
set_source_files_properties(${SOURCES}/libzstd/lib/compress/zstd_lazy.c
                            ${SOURCES}/libzstd/lib/compress/zstd_opt.c PROPERTIES COMPILE_OPTIONS -O0)

library(yaml libyaml PKG_CONFIG yaml-0.1 C src/* HEADERS include/yaml.h
        DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="0.2")

library(jansson jansson PKG_CONFIG jansson C src/* HEADERS src/jansson.h
        DEFINE HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS)
file(CONFIGURE OUTPUT private/jansson_private_config.h CONTENT "")
set(json_inline inline)
set(json_have_localeconv 0) # libaffect sees to it that the locale is C's.
foreach(feature long_long atomic_builtins sync_builtins)
  set(json_have_${feature} 1)
endforeach()
configure_file(${SOURCES}/jansson/src/jansson_config.h.in ${made}/jansson_config.h @ONLY)

# SipHash, base64 and the helpers. Its own sodium_misuse would draw in all the rest.
library(sodium libsodium/src/libsodium PKG_CONFIG libsodium HEADERS include/sodium.h include/sodium
        C sodium/codecs sodium/utils crypto_shorthash/* crypto_shorthash/siphash24/ref/*
          crypto_stream/chacha20/* crypto_stream/chacha20/ref/* randombytes/* randombytes/sysrandom/*
        INCLUDE include/sodium DEFINE CONFIGURED SODIUM_STATIC sodium_misuse=abort)
file(CONFIGURE OUTPUT ${made}/sodium/version.h CONTENT "")

# To use another of its functions, add its file here. The linker names those that are missing.
library(unistring libunistring/lib INCLUDE . HEADERS unistring
        C unicase/cased unicase/empty-* unicase/ignorable unicase/special-casing unicase/to*
          unicase/u8-casefold unicase/u8-casemap unicase/u8-ct-casefold
          unictype/categ_none unictype/categ_of unictype/combiningclass unictype/ctype_*
          unictype/pr_bidi_control unictype/pr_lowercase unictype/pr_quotation_mark
          unictype/pr_soft_dotted unictype/pr_white_space
          uninorm/canonical-decomposition uninorm/composition uninorm/decompose-internal
          uninorm/decomposing-form uninorm/decomposition-table uninorm/nfc uninorm/nfd
          uninorm/u8-normalize
          unistr/u16-mbtoucr unistr/u16-to-u8 unistr/u16-uctomb* unistr/u8-check unistr/u8-cpy
          unistr/u8-mb* unistr/u8-next unistr/u8-prev unistr/u8-startswith unistr/u8-strchr
          unistr/u8-strlen unistr/u8-strmb* unistr/u8-strstr unistr/u8-to-u16 unistr/u8-uctomb*
          uniwidth/u8-* uniwidth/width)
file(CONFIGURE OUTPUT private/config.h CONTENT [[
#define HAVE_INLINE 1
#define IN_LIBUNISTRING
#define _GL_ATTRIBUTE_CONST
#define _GL_ATTRIBUTE_FALLTHROUGH
#define _GL_ATTRIBUTE_MALLOC
#define _GL_ATTRIBUTE_MAYBE_UNUSED
#define _GL_ATTRIBUTE_PURE
#define _GL_UNUSED
#include "unistring-notinline.h"
]])
foreach(name unicase unictype uninorm unistr unitypes uniwidth)
  configure_file(${SOURCES}/libunistring/lib/${name}.in.h ${made}/${name}.h COPYONLY)
endforeach()
configure_file(${SOURCES}/libunistring/lib/unicase/special-casing.in.h
               private/unicase/special-casing.h COPYONLY)
file(COPY ${SOURCES}/libunistring/lib/localcharset.h DESTINATION ${made}/unistring)
configure_file(${SOURCES}/libunistring/lib/unistring/woe32dll.in.h ${made}/unistring/woe32dll.h @ONLY)
foreach(name stdbool stdint)
  file(CONFIGURE OUTPUT ${made}/unistring/${name}.h CONTENT "#include <${name}.h>\n")
endforeach()

if(WIN32)
  # For the command.
  library(csv libcsv C libcsv HEADERS csv.h)
  library(expat expat/expat/lib PKG_CONFIG expat C xmlparse xmlrole xmltok
          HEADERS expat.h expat_external.h
          DEFINE BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_GE=1 XML_NS XML_STATIC)
  file(CONFIGURE OUTPUT private/expat_config.h CONTENT "")

  # For the tests.
  library(cmocka cmocka PKG_CONFIG cmocka C src/cmocka HEADERS include/cmocka.h INCLUDE include
          DEFINE HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_SNPRINTF HAVE_VSNPRINTF)
endif()

install(DIRECTORY ${made} DESTINATION .)
install(DIRECTORY ${CMAKE_BINARY_DIR}/pkgconfig DESTINATION lib)
